"""What Bicep's names stand for, and the instances of its loops."""

from collections.abc import Iterator
from typing import NamedTuple

from dstlint.documents import terms
from dstlint.documents.bicep_tree import BicepFile
from dstlint.documents.nodes import Node
from dstlint.model.doubts import COMPUTED, Doubt, Why
from dstlint.model.schedule import shared_by_any
from dstlint.readers.core.derived import Step, history, through
from dstlint.readers.evaluation.data import (
    PAST_LIMIT,
    Plain,
    is_list,
    is_null,
    is_unknown,
    made,
    member,
    unknown,
)
from dstlint.readers.evaluation.evaluator import (
    Assignment,
    Evaluator,
    Scope,
    with_loop_names,
)
from dstlint.readers.evaluation.worlds import World
from dstlint.readers.platforms.azure.functions import FUNCTIONS, as_string


class Instance(NamedTuple):
    body: Node
    scope: Scope
    exists: bool = True


class Bicep(Evaluator):
    def __init__(self, world: World) -> None:
        super().__init__(FUNCTIONS, world)

    def as_text(self, value: Plain) -> str:
        return as_string(value)  # which spells a truth value with a capital

    def instances(self, term: Node, scope: Scope) -> Iterator[Instance]:
        """Of a loop or a choice. One without any still has one, which is listed as switched off."""
        if term.tag == terms.FOR:
            yield from self._turns(term, scope)
        elif term.tag == terms.IF:
            test, body, *other = term.items
            answer = self.truth(self.evaluate(test, scope))
            if answer is not False or not other:
                yield Instance(body, scope, answer is not False)
            if other and not answer:
                yield Instance(other[0], scope)
        else:
            yield Instance(term, scope)

    def _turns(self, loop: Node, scope: Scope) -> Iterator[Instance]:
        names, source, test, body = loop.items
        collection = self.evaluate(source, scope)
        items = collection.items if is_list(collection) else ()
        nothing = unknown(source, history(collection).doubt or COMPUTED, [collection])
        turns = (
            (member(collection, item, is_chosen=True), made(number, loop))
            for number, item in enumerate(items)
        )
        for item, index in turns if items else [(nothing, nothing)]:
            self.budget -= 1
            inner = with_loop_names(names, item, index, scope)
            is_wanted = self.truth(self.evaluate(test, inner)) is not False
            yield Instance(body, inner, is_wanted and bool(items or is_unknown(collection)))
            if self.budget < 0:
                return


class FileScope:
    def __init__(self, bicep: Bicep, file: BicepFile, assigned: Assignment) -> None:
        self._bicep, self._file, self._assigned = bicep, file, assigned
        self._known: dict[str, Node] = {}

    def __call__(self, term: Node) -> Node:
        name = term.text or ""
        if name not in self._known:
            self._known[name] = unknown(term, PAST_LIMIT)  # if it turns out to need itself
            self._known[name] = self._value(name, term)
        return self._known[name]

    def _value(self, name: str, at: Node) -> Node:
        declaration = self._file.declarations.get(name)
        if declaration is None or declaration.keyword not in ("param", "var"):
            return unknown(at)
        given = self._assigned(name) if declaration.keyword == "param" else None
        if given and not is_null(given):
            return given
        if declaration.value is None:
            return given or unknown(at, Doubt(Why.NO_VALUE, "parameter without a default"))
        step = Step(declaration.whole, shared_by_any(at.source.path))
        return through(self._bicep.evaluate(declaration.value, self), step)
