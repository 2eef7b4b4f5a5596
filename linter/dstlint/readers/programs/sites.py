"""A call or mapping that may schedule a job: its arguments, and the schedules that they give."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

from dstlint.base.source import Span
from dstlint.documents import terms
from dstlint.documents.code.file import CodeFile
from dstlint.documents.code.lowering import MORE
from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME
from dstlint.model.schedule import Runner, Schedule, Value, ZoneSlot
from dstlint.readers.core.derived import Deferred, history, value_of
from dstlint.readers.evaluation.data import (
    is_null,
    is_unknown,
    made,
    member,
    plain,
    unknown,
)
from dstlint.readers.programs.builtins import LOCAL, SECONDS_IN
from dstlint.readers.programs.expressions import interval_of, is_number, value_at
from dstlint.readers.programs.folding import Folding, is_record, path_of
from dstlint.readers.programs.placing import surroundings
from dstlint.schedulers.clocks import Clock

_STRUCTURAL_KEYS = ("", "schedule", "schedules", "trigger", "triggers", "cron", "spec", "runevery")
_NAME_KEYS = "name|id|dag_id|job_id|task|class|key"


def plain_key(key: str) -> str:
    """So that one path serves `time_zone`, `timeZone` and `TimeZone`."""
    return key.lower().replace("_", "")


def _within(written: Node, key: str) -> Node | None:
    holder = value_of(written)
    if holder.tag == terms.FUNCTION or (not holder.tag and holder.text is not None):
        return None
    if holder.tag and not (holder.tag == terms.INVOKE and (is_record(holder) or _is_built(holder))):
        return unknown(written, AT_RUN_TIME)
    found = _own(holder, key)
    is_derived = history(holder).trace or history(holder).setting
    return Deferred(written, partial(member, holder, found)) if found and is_derived else found


def _is_built(value: Node) -> bool:
    """From a fresh builder in one chain, whose methods then stand for keys."""
    calls = _calls_in(value) if path_of(value).endswith(".build()") else []
    if not calls or calls[-1].start != value.start:
        return False
    opening, is_blank = path_of(calls[-1]), len(calls[-1].items) == 1
    return opening.endswith("Builder.create()") or (
        is_blank and opening.lower().endswith("builder()")
    )


def _calls_in(value: Node) -> list[Node]:
    """Those of the chain that ends with it, last to first."""
    calls = []
    while value.tag in (terms.NAME, terms.INVOKE) and value.items:
        calls += [value] * (value.tag == terms.INVOKE)
        value = value.items[0]
    return calls


def _own(holder: Node, key: str) -> Node | None:
    if _is_built(holder):
        endings = (f".{plain_key(key)}()", f".set{plain_key(key)}()")
        setters = (c for c in _calls_in(holder) if plain_key(path_of(c)).endswith(endings))
        return next((argument for call in setters for argument in call.items[1:]), None)
    if key.isdigit():
        return next(iter(holder.items[int(key) + bool(holder.tag) :]), None)
    for name, field in reversed([*holder.fields.items()]):
        found = _within(field, key) if name.startswith(MORE) else None
        if found or plain_key(name) == plain_key(key):
            return found or field
    return None


class Site:
    def __init__(self, folding: Folding, node: Node, written: Node | None = None) -> None:
        """`node` is evaluated, as far as its arguments."""
        self.folding, self.node, self.written = folding, node, written or node
        self.path = path_of(node).removesuffix("()")
        self.name = self.path.rpartition(".")[2]

    @staticmethod
    def at(folding: Folding, term: Node) -> "Site":
        is_call = term.tag == terms.INVOKE
        node = folding.invocation(term, folding.scope) if is_call else folding.value(term)
        site = Site(folding, node, term)
        if is_call:  # an alias or an unknown owner does not change what the method is called
            callee = term.items[0]
            own = (callee.items[1] if callee.tag == terms.GET else callee).text or ""
            site.name = own if site.path.startswith("?") else site.name
        return site

    @cached_property
    def file(self) -> CodeFile:
        return self.written.source.parsed(CodeFile)

    def is_of(self, pattern: str) -> bool:
        return re.search(pattern, self.path) is not None

    def may_be_of(self, pattern: str) -> bool:
        """Also for a method of an unknown object, in a file that imports the library."""
        is_open = self.path.startswith("?") and self.node.items[0].tag != terms.FUNCTION
        imported = (entry.module for entry in self.file.imports)
        return self.is_of(pattern) or (is_open and any(re.search(pattern, m) for m in imported))

    def get(self, paths: str) -> Node | None:
        """The first argument at `0|cron|1.options.cron` that is there and not null.

        `~inTimeZone` is the argument of that method in the same statement. A value that is not
        known comes after those that are.
        """
        found = [node for path in paths.split("|") if path and (node := self._at(path))]
        given = [node for node in found if not is_null(value_of(node))]
        return min(given, key=lambda node: is_unknown(value_of(node)), default=None)

    def _at(self, path: str) -> Node | None:
        if path.startswith("~"):
            statement = self.file.around(self.written)[-1]
            span = Span(self.written.source, statement.start_byte, statement.end_byte)
            calls = self.file.calls(path[1:], span)
            return next((Site.at(self.folding, call).get("0") for call in calls), None)
        first, *rest = path.split(".")
        node = _own(self.node, first)
        for key in rest:
            node = node and _within(node, key)
        return node

    def text(self, paths: str) -> str:
        node = self.get(paths)
        return "" if node is None or is_unknown(value := value_of(node)) else value.text or ""

    def inner(self, node: Node | None) -> "Site | None":
        """An argument that is itself a call or a mapping."""
        value = node and value_of(node)
        is_holder = value and (value.tag == terms.INVOKE or (value.fields and not value.tag))
        return Site(self.folding, value) if value and is_holder else None

    @property
    def only_forwards(self) -> bool:
        """A wrapper passes on all its arguments, or has the name of what it calls."""
        function = next(self.file.functions_around(self.written.start), None)
        spread = (
            field.span.text for key, field in self.written.fields.items() if key.startswith(MORE)
        )
        return "args" in spread or (
            function is not None and self.file.name_of(function) == self.name
        )

    @property
    def outer(self) -> "Site | None":
        """The call that it is an argument of, or stands in the options of."""
        holder = self.written.parent
        while holder and not holder.tag:
            holder = holder.parent
        return Site.at(self.folding, holder) if holder and holder.tag == terms.INVOKE else None

    @property
    def origin(self) -> "Site | None":
        """The first call of the chain that made the object whose method this is."""
        found = next(reversed(_calls_in(self.node.items[0])), None)
        return Site(self.folding, found) if found and not path_of(found).startswith("?") else None

    def chain(self) -> list["Site"]:
        """The calls of its fluent chain, first to last."""
        top = self.written
        while (
            (outer := top.parent)
            and outer.tag in (terms.GET, terms.INVOKE)
            and outer.items[0] is top
        ):
            top = outer
        calls = []
        while top.tag in (terms.GET, terms.INVOKE):
            calls += [Site.at(self.folding, top)] if top.tag == terms.INVOKE else []
            top = top.items[0]
        return calls[::-1]

    @property
    def label(self) -> str:
        """What the job is called, or else the function or key that it belongs to."""
        if name := self.text(
            "|".join(f"{at}{key}" for at in ("", "0.") for key in _NAME_KEYS.split("|"))
        ):
            return name
        holder: Node | None = self.written
        while holder and plain_key(holder.key) in _STRUCTURAL_KEYS:
            holder = holder.parent
        for syntax in () if holder else self.file.around(self.written):
            named = syntax.child_by_field_name("definition") or syntax
            while named.type == "decorator" and (following := named.next_named_sibling):
                named = following
            if (name := self.file.name_of(named)) not in ("", "_", "err"):
                return name
        names = (item for item in self.written.items[1:] if item.tag in (terms.NAME, terms.GET))
        return holder.key if holder else next((n.span.text[-60:] for n in reversed([*names])), "")

    def job(
        self,
        scheduler: str | Runner,
        when: Value,
        zone: Node | None = None,
        slot: str = "",
        **more: Any,
    ) -> Schedule:
        runner = Runner(scheduler) if isinstance(scheduler, str) else scheduler
        stated = value_at(zone) if zone else None
        if stated and stated.text in (LOCAL, ""):
            runner = runner._replace(clock=Clock.HOST) if stated.text else runner
            stated = None
        placement, prose = surroundings(self.file, self.written, when)
        schedule = Schedule(
            "",
            runner,
            when,
            stated,
            placement=placement._replace(zone_slot=ZoneSlot(slot) if slot else None),
            prose=prose,
        )._replace(**more)
        return schedule._replace(name=schedule.name or self.label)


Build = Callable[[Site], Iterable[Schedule]]


def sum_of_units(site: Site) -> Value:
    """The interval of `hours=1, minutes=30`."""
    given = {size: node for unit, size in SECONDS_IN.items() if (node := site.get(f"{unit}s"))}
    place = next(iter(given.values()), site.written)
    if not given or not all(map(is_number, given.values())):
        return Value(None, place.span, AT_RUN_TIME)
    return interval_of(made(sum(plain(node) * size for size, node in given.items()), place))
