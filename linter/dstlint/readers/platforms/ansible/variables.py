"""The values that a task's variables have on one kind of host."""

import re
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.paths import folder_of, join, name_of
from dstlint.documents.nodes import Node, select
from dstlint.documents.parsers import sound_objects_in
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Value, shared_by_any
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import Step, through, value_of
from dstlint.readers.core.values import no_references, resolve
from dstlint.readers.evaluation.data import PAST_LIMIT, absent, made, unknown
from dstlint.readers.evaluation.worlds import World
from dstlint.readers.platforms.ansible import layers, loading, tasks
from dstlint.readers.platforms.ansible.inventories import Hosts, Place
from dstlint.readers.platforms.ansible.jinja import Jinja
from dstlint.readers.platforms.ansible.layers import Layer, Varying, Written
from dstlint.readers.platforms.ansible.loading import Files
from dstlint.readers.platforms.ansible.ways import Way

_OF_THE_RUN = lazy.regex(
    r"ansible_|inventory_|role_(?:name|path)$|(?:groups|group_names|hostvars|playbook_dir|item)$"
)


class Definition(NamedTuple):
    written: Node
    is_setting: bool  # one instance's own


Found = Definition | Doubt | None
Undecided = set[Node | str]  # steps whose condition is open, and files that may not be included


class Run:
    """A play on one kind of host. The world says which files it loads, where that is open."""

    def __init__(self, context: Context, hosts: Hosts, world: World, asked: set[str]) -> None:
        self.context, self.hosts, self.world = context, hosts, world
        self.asked = asked  # gains each name that is looked up
        self.choices: dict[Way, list[Files]] = {}


class Variables:
    """A scope. It notes the names that were asked for, and what it found."""

    def __init__(self, run: Run, way: Way) -> None:
        self.jinja, self.run, self.way = Jinja(), run, way
        self.looping = [step for step in way.steps if step.fields and tasks.loop_of(step)]
        self.items: dict[str, Node] = {tasks.loop_variable(s): unknown(s) for s in self.looping}
        self.found: dict[str, Found] = {}

    def value_of(self, written: Node) -> Value | None:
        return resolve(self.jinja.bound(written, self), no_references)

    def agrees_with(self, other: "Variables") -> bool:
        """On all that the other was asked for."""
        found = (self._looked_up(name) == theirs for name, theirs in other.found.items())
        return self.looping == other.looping and all(found)

    def undecided(self, start: int = 0, end: int | None = None) -> Undecided | None:
        """On these legs of the way. None if a condition is false."""
        found: Undecided = set()
        for number, leg in list(enumerate(self.way.legs, 1))[start:end]:
            found.update([] if leg.is_linked else [leg.path])
            scope = self
            if leg.steps and tasks.is_dynamic(leg.steps[-1]):
                scope = Variables(self.run, self.way._replace(legs=self.way.legs[:number]))
            for step in (step for step in leg.steps if "when" in step.fields):
                answers = {scope.jinja.holds(t[-1], scope) for t in select((step,), "when")}
                if False in answers:
                    return None
                found.update([step] * (None in answers))
        return found

    def __call__(self, term: Node) -> Node:
        name = term.text or ""
        if name in self.items:
            return value_of(self.items[name])
        if name == "omit":
            return made(None, term)
        found = self._looked_up(name)
        if found is None:
            return unknown(term) if _OF_THE_RUN.match(name) else absent(term)
        if isinstance(found, Doubt):
            return unknown(term, found)
        written, is_setting = found
        step = Step(written, shared_by_any(written.source.path))
        value = self.jinja.evaluate(written, self)
        return through(value, step, setting=written if is_setting else None)

    def _looked_up(self, name: str) -> Found:
        if name not in self.found:
            self.run.asked.add(name)
            ranked = self.run.context.derived(layers.layers_of, self.way)
            answers = (self._in_layer(layer, name) for layer in ranked)
            self.found[name] = next(filter(None, answers), None)
        return self.found[name]

    def _in_layer(self, layer: Layer, name: str) -> Found:
        context = self.run.context
        if isinstance(layer, Written):
            return _in_place(context, layer.place, name, is_setting=layer.is_setting)
        if isinstance(layer, Way):
            return self._loaded_by(layer, name)
        if layer is Varying.UNKNOWN:
            return PAST_LIMIT
        if layer is Varying.HOSTS:
            return _in_last(context, [place for _, place in self.run.hosts], name)
        if layer is Varying.PROMPTS:
            return _at_run_time(name) if layers.is_prompted(self.way, name) else None
        return _at_run_time(name) if context.derived(layers.is_fact, self.way, name) else None

    def _loaded_by(self, loader: Way, name: str) -> Found:
        run = self.run
        if namespace := loading.namespace_of(loader):
            return _at_run_time(name) if name == namespace else None
        if loader not in run.choices:
            run.choices[loader] = Variables(run, loader)._choices()
        answers = [_in_last(run.context, files, name) for files in run.choices[loader]]
        if not any(answers):
            return None
        written = loading.written_name(loader).text or ""
        for files, answer in zip(run.choices[loader][:-1], answers, strict=False):
            question = (join(folder_of(files[0]), name_of(written)), name_of(files[0]))
            is_loaded = run.world.holds(*(question if "{{" in written else (files[0], "loaded")))
            if is_loaded is not False:
                return answer if is_loaded else PAST_LIMIT
        return answers[-1]

    def _choices(self) -> list[Files]:
        """Of the loader that the way leads to."""

        def fill(template: Node) -> str | None:
            value = self.value_of(template)
            return value.text if value else None

        choices = loading.choices_of(self.run.context, self.way, fill)
        undecided = self.undecided() if choices else None
        if undecided is None:
            return []
        return list(dict.fromkeys([*choices, ()])) if undecided or self.looping else choices


def _at_run_time(name: str) -> Doubt:
    return Doubt(Why.COMPUTED, f"{name} is set while the play runs")


def _in_last(context: Context, places: Files | list[Place], name: str) -> Found:
    found = (_in_place(context, place, name, is_setting=True) for place in reversed(places))
    return next(filter(None, found), None)


def may_define(context: Context, place: Place, name: str) -> bool:
    """By its look, so that a file need not be parsed."""
    if isinstance(place, Node):
        return name in place.fields
    source = context.source(place)
    if source is None or not source.mentions(name):
        return False
    return re.search(rf"""{name}(?<!\w{name})["']?[ \t]*+:""", source.text) is not None


def _in_place(context: Context, place: Place, name: str, *, is_setting: bool) -> Found:
    """A broken file gives a doubt, so that no job is judged on a default that it may replace."""
    if not may_define(context, place, name):
        return None
    mappings = [place] if isinstance(place, Node) else sound_objects_in(context.source(place))
    if mappings is None:
        return Doubt(Why.UNREADABLE, f"{place} cannot be read")
    written = mappings[0].fields.get(name) if mappings else None
    return Definition(written, is_setting) if written else None
