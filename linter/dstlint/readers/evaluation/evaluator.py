"""The value of a term. A language supplies its functions, and a scope its names."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from dstlint.base import limits
from dstlint.documents import terms
from dstlint.documents.nodes import Node
from dstlint.documents.templates import MASK
from dstlint.model.doubts import COMPUTED, Doubt
from dstlint.readers.core.derived import (
    Deferred,
    Derived,
    OnDemand,
    Step,
    derive,
    history,
    through,
    value_of,
)
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import (
    PAST_LIMIT,
    Plain,
    absent,
    as_unknown,
    is_list,
    is_mapping,
    is_unknown,
    listed,
    made,
    mapped,
    member,
    members,
    plain,
    text_of,
    unknown,
    values_in,
)
from dstlint.readers.evaluation.worlds import World

Scope = Callable[[Node], Node]  # from a name to its value
Assignment = Callable[[str], Node | None]  # the value that a module's input is given, if any
Function = Callable[..., Node]  # takes its term, and then its arguments
_MOST_KEYS_TRIED = 12
_CHARS_PER_STEP = 200


class Evaluator:
    def __init__(self, functions: Mapping[str, Function], world: World | None = None) -> None:
        self.functions, self.world = functions, world or World()
        self.budget, self.depth = limits.EVALUATION_STEPS, 0

    def evaluate(self, term: Node, scope: Scope) -> Node:
        self.budget -= 1
        if self.budget < 0 or self.depth >= limits.EVALUATION_DEPTH:
            return unknown(term, PAST_LIMIT)
        self.depth += 1
        try:
            term = self.lowered(term)
            return term if term.text and not term.tag else self._evaluated(term, scope)
        except Unresolved as error:
            return unknown(term, error.doubt)
        except RecursionError:
            return unknown(term, PAST_LIMIT)
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError, re.error):
            return unknown(term)  # the real tool would refuse these arguments, or knows more forms
        finally:
            self.depth -= 1

    def lowered(self, node: Node) -> Node:
        """For a language whose strings hold terms."""
        return node

    def bound(self, node: Node, scope: Scope, depth: int = 0) -> Node:
        """The node, with each term in it waiting to be evaluated."""
        self.budget -= 1
        if self.lowered(node).tag or self.budget < 0:
            deferred = Deferred(node, partial(self.evaluate, node, scope))
            deferred.text = node.span.text if node.tag in (terms.GET, terms.NAME) else None
            return deferred
        if node.fields:
            return derive(node, fields=OnDemand(node.fields, partial(self.bound, scope=scope)))
        if not node.items:
            return node
        if depth > limits.EVALUATION_DEPTH:  # aliases can nest lists without end
            return unknown(node, PAST_LIMIT)
        return derive(node, items=[self.bound(item, scope, depth + 1) for item in node.items])

    def _evaluated(self, term: Node, scope: Scope) -> Node:
        match term.tag:
            case "":
                return self.bound(term, scope)
            case terms.NAME:
                return scope(term)
            case terms.GET:
                collection, key = term.items
                return self.get(self.evaluate(collection, scope), self.evaluate(key, scope), term)
            case terms.CALL:
                return self.call(term, scope)
            case terms.IF:
                return self._chosen(term, scope)
            case terms.TEMPLATE:
                parts = [self.evaluate(item, scope) for item in term.items]
                return parts[0] if len(parts) == 1 else self.joined(parts, term)
            case terms.PAIRS:
                keys = (text_of(plain(self.evaluate(key, scope))) for key in term.items[::2])
                values = (self.bound(value, scope) for value in term.items[1::2])
                return mapped(dict(zip(keys, values, strict=True)), term)
            case terms.FOR:
                return self._comprehended(term, scope)
        return self.other(term, scope)

    def other(self, term: Node, scope: Scope) -> Node:
        """For a language with more kinds of term."""
        return value_of(term) if isinstance(term, Derived) else unknown(term)

    def joined(self, parts: list[Node], at: Node) -> Node:
        if doubtful := next(filter(is_unknown, parts), None):
            return unknown(at, history(doubtful).doubt or COMPUTED, parts)
        return made("".join(self.as_text(plain(part)) for part in parts), at, parts)

    def as_text(self, value: Plain) -> str:
        return text_of(value)

    def get(self, collection: Node, key: Node, at: Node) -> Node:
        if is_unknown(key) and 0 < len(collection.fields) <= _MOST_KEYS_TRIED:
            *names, last = collection.fields  # any other key would be an error
            answers = ((name, self.decides(key, name)) for name in names)
            name, answer = next((pair for pair in answers if pair[1] is not False), (last, True))
            key = made(name, key, [key]) if answer else key
            key = through(key, setting=key) if answer else key
        if is_unknown(collection) or is_unknown(key):
            result: Node = as_unknown(collection if is_unknown(collection) else key, at)
        else:
            is_word = key.is_string and key.text and MASK not in key.text
            name = key.text if key.text and is_word else text_of(plain(key))
            is_index = is_list(collection) and name.isdigit() and int(name) < len(collection.items)
            found = collection.items[int(name)] if is_index else collection.fields.get(name)
            if found is None:
                return absent(at, [collection])
            result = member(collection, found, is_chosen=history(key).setting is not None)
            result = through(result, *_as_causes(key)) if history(key).trace else result
        if is_unknown(result) and not history(result).subject:
            return derive(result, subject=_spelt(at))
        return result

    def call(self, term: Node, scope: Scope) -> Node:
        name, arguments = term.items[0].text or "", []
        for item in term.items[1:]:
            is_spread = item.tag == terms.SPREAD
            value = self.evaluate(item.items[0] if is_spread else item, scope)
            arguments += values_in(value) if is_spread else [value]
        if name in ("==", "!=") and (answer := self._equals(*arguments)) is not None:
            return made(answer == (name == "=="), term, arguments)
        if name in ("!", "&&", "||"):
            return self._logical(name, arguments, term)
        if name not in self.functions:
            return unknown(term, inputs=arguments)
        try:
            result = value_of(self.functions[name](term, *arguments))
        except Unresolved as error:
            is_absent = any(history(argument).is_absent for argument in arguments)
            return unknown(term, error.doubt, arguments, is_absent=is_absent)
        self.budget -= len(result.items) + len(result.text or "") // _CHARS_PER_STEP
        return result

    def truth(self, value: Node) -> bool | None:
        """None where even the world does not say."""
        return self.decides(value, "true") if is_unknown(value) else self.is_true(value)

    def is_true(self, value: Node) -> bool:
        return value.text == "true"

    def decides(self, value: Node, text: str) -> bool | None:
        known = history(value)
        if known.is_absent or known.doubt == PAST_LIMIT:
            return None
        return self.world.holds(known.subject or _spelt(value), text)

    def _equals(self, left: Node, right: Node) -> bool | None:
        """For an unknown value and a scalar."""
        if is_unknown(right):
            left, right = right, left
        if not is_unknown(left) or is_unknown(right) or is_list(right) or is_mapping(right):
            return None
        if right.text == "false" and not right.is_string:
            answer = self.decides(left, "true")
            return None if answer is None else not answer
        return self.decides(left, "null" if right.text is None else right.text or "empty")

    def _logical(self, sign: str, operands: list[Node], at: Node) -> Node:
        decisive = sign == "||"
        for operand in sorted(operands, key=is_unknown):
            answer = self.truth(operand)
            if answer is None:
                return unknown(at, history(operand).doubt or COMPUTED, operands)
            if sign == "!" or answer == decisive:
                return made(not answer if sign == "!" else decisive, at, operands)
        return made(not decisive, at, operands)

    def _chosen(self, term: Node, scope: Scope) -> Node:
        test, *branches = term.items
        condition = self.evaluate(test, scope)
        answer = self.truth(condition)
        if answer is None:
            return as_unknown(condition, term)
        # The branch that is not taken is no job of its own either.
        literals = (Step(branch) for branch in branches if branch.text and not branch.tag)
        return through(
            self.evaluate(branches[not answer], scope), *_as_causes(condition), *literals
        )

    def _comprehended(self, term: Node, scope: Scope) -> Node:
        names, source, test, value, *key = term.items
        collection = self.evaluate(source, scope)
        if is_unknown(collection):
            return as_unknown(collection, term)
        results = []
        for index, item in (
            sorted(members(collection).items())
            if collection.fields
            else members(collection).items()
        ):
            label = int(index) if is_list(collection) else index
            inner = with_loop_names(names, item, made(label, term), scope)
            answer = self.truth(self.evaluate(test, inner))
            if answer is None:
                return unknown(term, PAST_LIMIT if self.budget < 0 else COMPUTED)
            if answer:
                name = text_of(plain(self.evaluate(key[0], inner))) if key else index
                results.append((name, self.bound(value, inner)))
        return mapped(dict(results), term) if key else listed((item for _, item in results), term)


def with_names(names: Mapping[str, Node], outer: Scope) -> Scope:
    return lambda name: value_of(names[name.text or ""]) if name.text in names else outer(name)


def with_loop_names(names: Node, item: Node, label: Node, outer: Scope) -> Scope:
    """The last name stands for the item, and any before it for its index or key."""
    last_first = (names.text or "").split()[::-1]
    return with_names(dict(zip(last_first, (item, label), strict=False)), outer)


def refusing(doubt: Doubt) -> Assignment:
    """For a module whose inputs cannot be known, and must not fall back on their defaults."""

    def refuse(_: str) -> Node:
        raise Unresolved(doubt)

    return refuse


def _spelt(term: Node) -> str:
    return " ".join(term.source.text[term.start : min(term.end, term.start + 400)].split())


def _as_causes(value: Node) -> list[Step]:
    """What picks a value is among its origins, but may be used elsewhere without sharing it."""
    return [Step(step.holder) for step in history(value).trace]
