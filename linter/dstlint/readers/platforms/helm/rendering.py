"""Rendering one template. What is not known prints as a mask, and marks what depends on it."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial

from dstlint.base import lazy
from dstlint.base.source import Source
from dstlint.documents import go_template
from dstlint.documents.go_template import DOT, Statement
from dstlint.documents.nodes import Node
from dstlint.documents.templates import MASK
from dstlint.model.doubts import TEMPLATED, Doubt, Why
from dstlint.readers.core.derived import Derived, Mark, derive, history, value_of
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import PAST_LIMIT, is_unknown, made, mapped, plain, unknown
from dstlint.readers.evaluation.evaluator import Evaluator, Function
from dstlint.readers.evaluation.functions import numbers
from dstlint.readers.platforms.helm.functions import FUNCTIONS, field, is_open, own_fields, truth
from dstlint.readers.platforms.helm.reading_back import read_back
from dstlint.readers.platforms.helm.texts import Marks, Text, marks_of, printed

Body = Sequence[Statement]
Variables = ChainMap[str, Node]
_KIND = lazy.regex(r"(?m)^[ \t-]*kind:")
_SCHEDULE = lazy.regex(r"(?i)(?:schedules?|cron\w*)[\"']?:|kind: *[\"']?Cron")
_SETTING = lazy.regex(r"(?i)zone|schedule")
_ALIASES = {f"must{name[0].upper()}{name[1:]}": function for name, function in FUNCTIONS.items()}
_SURELY = nullcontext()
INCLUDED = lazy.regex(r'(?:include|template)\s+"([^"]+)"')


class Jump(Exception):
    """`break` or `continue`."""


class Renderer(Evaluator):
    def __init__(
        self, helper: Callable[[str], Body | None], has: Callable[[Body], tuple[bool, bool]]
    ) -> None:
        """`has` tells whether a body, with what it includes, holds a `kind` and a schedule."""
        own: dict[str, Function] = {
            "include": self._include,
            "tpl": self._tpl,
            "fromYaml": self._from_yaml,
            "fromJson": self._from_yaml,
            "fromYamlArray": self._from_yaml,
            "set": self._set,
        }
        super().__init__({**FUNCTIONS, **_ALIASES, **own})
        self._helper, self._has = helper, has
        self._doubt: Derived | None = None  # while within a condition that is not known
        self._is_off = False  # while within a branch that is not taken
        self.switched_off: list[Derived] = []  # the objects of such branches
        self.possible: list[Derived] = []  # those of a branch that may be taken
        self.reached: set[Node] = set()

    def get(self, collection: Node, key: Node, at: Node) -> Node:
        return field(collection, key.text or "", at)

    def render(self, body: Body, dot: Node, at: Node) -> Derived:
        text = Text()
        self._run(body, ChainMap({DOT: dot, "$": dot}), text)
        return text.node(at)

    def _run(self, body: Body, variables: Variables, text: Text) -> None:
        scope = partial(_variable, variables.maps)
        for statement in body:
            self.budget -= 1
            if self.budget < 0:
                raise Unresolved(PAST_LIMIT)
            if statement.keyword == "text":
                text.copy(statement.at)
                if not self._is_off:
                    self.reached.add(statement.at)
            elif statement.value is None:
                if self._doubt is None:
                    raise Jump(statement.keyword)
            else:
                self._act(statement, self.evaluate(statement.value, scope), variables, text)

    def _act(self, statement: Statement, value: Node, variables: Variables, text: Text) -> None:
        if statement.keyword == "range":
            self._range(statement, value, variables, text)
        elif statement.keyword != "print":
            if statement.variables:
                variables = variables.new_child(dict.fromkeys(statement.variables, value))
            self._branch(statement, value, variables, text)
        elif not statement.variables:
            start = text.length
            text.print(value).marks.append(Mark(start, text.length, statement.at))
        elif statement.declares:
            variables[statement.variables[0]] = value
        elif not self._is_off:
            [name] = statement.variables
            owner = next((names for names in variables.maps if name in names), variables)
            owner[name] = self._doubt or value

    def _branch(self, statement: Statement, value: Node, variables: Variables, text: Text) -> None:
        answer = truth(value)
        if answer is False and not statement.otherwise and not all(self._has(statement.body)):
            return
        taken = (
            statement.body,
            variables.new_child({DOT: value} if statement.keyword == "with" else {}),
        )
        passed = (statement.otherwise, variables.new_child())
        if answer is False:
            taken, passed = passed, taken
        with self._doubting(value, statement.at, text) if answer is None else _SURELY:
            self._run(*taken, text)
        if not passed[0]:
            return
        if all(self._has(passed[0])):
            (self.possible if answer is None and not self._is_off else self.switched_off).append(
                self._aside(*passed, is_off=answer is not None)
            )
        elif answer is None:
            self._forget(passed[0], variables, statement.at, text)

    def _aside(self, body: Body, variables: Variables, *, is_off: bool) -> Derived:
        """A job that is switched off is still listed."""
        was_off, text = self._is_off, Text()
        self._is_off = was_off or is_off
        try:
            with suppress(Jump):
                self._run(body, variables, text)
        finally:
            self._is_off = was_off
        return text.node(body[0].at)

    def _forget(self, body: Body, variables: Variables, at: Node, text: Text) -> None:
        """What a branch that may be taken would assign or write."""
        other = Text()
        with self._doubting(unknown(at), at, other):
            self._run(body, variables, other)
        if _SETTING.search(other.node(at).text or ""):
            text.add(f"\n{MASK}\n")

    @contextmanager
    def _doubting(self, condition: Node, at: Node, text: Text) -> Iterator[None]:
        earlier, start = self._doubt, text.length
        self._doubt = doubt = unknown(at, history(condition).doubt or TEMPLATED)
        try:
            yield
        finally:
            self._doubt = earlier
        text.marks.append(Mark(start, text.length, doubt))

    def _range(self, statement: Statement, value: Node, variables: Variables, text: Text) -> None:
        at = statement.at
        pairs: list[tuple[Node, Node]] = [(made(n, at), item) for n, item in enumerate(value.items)]
        if is_unknown(value):
            pairs = [(value, value)]
        elif value.text:
            pairs = [(made(n, at),) * 2 for n in numbers(int(value.text))]
        elif value.fields:
            pairs = [(made(key, at), value.fields[key]) for key in sorted(value.fields)]
        self.budget -= len(pairs)
        if not pairs:
            self._run(statement.otherwise, variables.new_child(), text)
        with self._doubting(value, at, text) if is_unknown(value) else _SURELY:
            for key, item in pairs:
                names = dict(zip(statement.variables[::-1], (item, key), strict=False))
                try:
                    self._run(statement.body, variables.new_child({DOT: item, **names}), text)
                except Jump as jump:
                    if jump.args == ("break",):
                        break

    def _include(self, at: Node, name: Node, dot: Node | None = None) -> Node:
        body = self._helper(plain(name))
        if body is None:
            return unknown(at, Doubt(Why.TEMPLATED, "template is not in the repository"))
        with suppress(Jump):
            return self.render(body, dot or made(None, at), at)
        return unknown(at)

    def _tpl(self, at: Node, written: Node, dot: Node) -> Node:
        if is_unknown(written) or "{{" not in (written.text or ""):
            return written
        source = Source("", (written.text or "").encode(errors="replace"))
        template = go_template.parse(source)
        if template is None:
            return unknown(at)
        with suppress(Jump):
            rendered = self.render(template.body, dot, at)
            origins, marks = Marks(marks_of(written, source.text)), []
            for mark in rendered.marks:
                if mark.node.source is not source or mark.node.tag:
                    marks.append(mark)
                elif mark.offset is not None:
                    start = mark.node.start + mark.offset
                    inner = origins.cut(start, start + mark.end - mark.start)
                    marks += (
                        m._replace(start=m.start + mark.start, end=m.end + mark.start)
                        for m in inner
                    )
            return derive(rendered, marks=tuple(marks))
        return unknown(at)

    def _from_yaml(self, at: Node, written: Node) -> Node:
        if is_unknown(written):
            return written
        roots, is_whole = read_back(printed(written), may_change=True)
        if not is_whole:
            return unknown(at)
        return roots[0] if roots else mapped({}, at)

    def _set(self, _: Node, mapping: Node, key: Node, value: Node) -> Node:
        if not self._is_off and not is_unknown(mapping):
            own_fields(mapping)[MASK if is_open(key) else key.text or ""] = self._doubt or value
        return mapping


def _variable(scopes: Sequence[Mapping[str, Node]], name: Node) -> Node:
    for names in scopes:
        if value := names.get(name.text or ""):
            return value_of(value)
    return unknown(name)


def signs_in(text: str) -> tuple[bool, bool]:
    """Whether a template's text has an object's `kind`, and a schedule."""
    return _KIND.search(text) is not None, _SCHEDULE.search(text) is not None


def text_of_body(body: Body) -> str:
    last = body[-1]
    while last.body or last.otherwise:
        last = (last.otherwise or last.body)[-1]
    return body[0].at.source.text[body[0].at.start : last.at.end]
