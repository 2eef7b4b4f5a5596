"""What gives a name its value at one place in a program."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from tree_sitter import Node as Syntax

from dstlint.base import limits
from dstlint.documents.code import kinds
from dstlint.documents.code.kinds import parts_of

SELF = ("self", "this", "cls", "static")


class Role(Enum):
    VALUE = auto()
    EACH = auto()  # it stands for each item of the value
    PARAMETER = auto()  # the value is the function
    CLASS = auto()


class Binding(NamedTuple):
    role: Role
    value: Syntax | None  # None where it is changed in a way that we do not follow
    start: int  # of the name
    scope: Syntax
    block: Syntax  # outside of which it may not have happened
    keys: tuple[str | int, ...] = ()  # into the value; for a parameter, its position comes first
    is_declaration: bool = False


def ancestors(syntax: Syntax) -> Iterator[Syntax]:
    """Up to the limit, since tree-sitter finds each parent by descending from the root."""
    for _ in range(limits.NESTING_DEPTH):
        if (outer := syntax.parent) is None:
            return
        yield (syntax := outer)


def holds(outer: Syntax, offset: int) -> bool:
    return outer.parent is None or outer.start_byte <= offset < outer.end_byte


def is_class(syntax: Syntax) -> bool:
    return syntax.type in kinds.CLASSES


def _text(syntax: Syntax) -> str:
    return (syntax.text or b"").decode().lstrip("$")


def binding_at(name: Syntax) -> Binding | None:
    """If the name stands here to be given a value."""
    target, keys, is_member = name, list[str | int](), name.type == "instance_variable"
    while (outer := target.parent) and outer.type in kinds.TARGET_PARTS | kinds.MEMBERS:
        parts = parts_of(outer)
        if outer.type in kinds.MEMBERS:
            if target == parts[0] or _text(parts[0]) not in SELF:
                return None
            is_member = True
        elif outer.type == "pair_pattern" and target == parts[0]:
            return None
        elif outer.type == "object_pattern":
            keys.insert(0, _text(parts_of(target)[0] if target.type == "pair_pattern" else target))
        elif outer.type in ("pattern_list", "tuple_pattern", "array_pattern"):
            keys.insert(0, parts.index(target))
        target = outer
    holder = target.parent
    found = holder and _given(name, target, holder)
    if not (holder and found):
        return None
    role, value, position = found
    around = list(ancestors(holder))
    scopes = (
        s for s in around if s.type in kinds.CLASSES or (kinds.is_function(s) and not is_member)
    )
    top = around[-1] if around else holder
    scope = value if role is Role.PARAMETER and value else next(scopes, top)
    block = next((each for each in around if each.type in kinds.BLOCKS), top)
    if role is Role.EACH:
        scope = block = (
            holder if holder.type not in ("range_clause", "for_in_clause") else around[0]
        )
    return Binding(
        role,
        value,
        name.start_byte,
        scope,
        scope if role is Role.PARAMETER or is_class(scope) else block,
        (*position, *keys),
        holder.type in kinds.DECLARATIONS,
    )


def _given(
    name: Syntax, target: Syntax, holder: Syntax
) -> tuple[Role, Syntax | None, tuple[int, ...]] | None:
    parts = parts_of(holder)
    is_its_name = holder.child_by_field_name("name") == target
    if holder.type in kinds.CLASSES and is_its_name:
        return Role.CLASS, holder, ()
    if kinds.is_function(holder):
        if holder.child_by_field_name("parameter") == target:
            return Role.PARAMETER, holder, (0,)
        return (Role.VALUE, holder, ()) if is_its_name else None
    if holder.type == "as_pattern" and target != parts[0]:
        return Role.VALUE, parts[0], ()
    if holder.type in kinds.LOOPS:
        return _looped(name, target, holder)
    if holder.type in kinds.ASSIGNMENTS:
        return _assigned(name, target, holder)
    own = target if holder.type in kinds.PARAMETER_LISTS else holder
    listing = own.parent
    is_typed_or_default = target in map(holder.child_by_field_name, ("type", "value"))
    if listing and listing.type in kinds.PARAMETER_LISTS and not is_typed_or_default:
        return Role.PARAMETER, listing.parent, (parts_of(listing).index(own),)
    return None


def _looped(
    name: Syntax, target: Syntax, loop: Syntax
) -> tuple[Role, Syntax | None, tuple[()]] | None:
    parts = [part for part in parts_of(loop) if part != loop.child_by_field_name("type")]
    is_php = any(child.type == "as" for child in loop.children)
    if len(parts) < 2 or target != parts[is_php]:
        return None
    is_index = loop.type == "range_clause" and name == parts_of(target)[0]
    return Role.EACH, None if is_index else parts[not is_php], ()


def _assigned(
    name: Syntax, target: Syntax, holder: Syntax
) -> tuple[Role, Syntax | None, tuple[()]] | None:
    signs = (c for c in holder.children if not c.is_named and c.type.endswith("="))
    sign, value = next(signs, None), holder.child_by_field_name("value")
    if sign is None:  # C# has `Name => value`
        is_property = value and value.type == "arrow_expression_clause" and value != target
        return (Role.VALUE, value, ()) if is_property else None
    is_type = target == holder.child_by_field_name("type")
    if sign.start_byte < name.start_byte or is_type or sign.type in ("==", "!=", "<=", ">="):
        return None
    if holder.parent and holder.parent.type in kinds.ARGUMENT_LISTS:
        return None
    value = next((part for part in parts_of(holder) if part.start_byte > sign.start_byte), None)
    if value and value.type == "expression_list":  # Go gives several names their values at once
        names = parts_of(target if target.type == "expression_list" else holder)
        values = dict(zip(names, parts_of(value), strict=False))
        value = values.get(name)
    return Role.VALUE, value if sign.type in ("=", ":=", "||=", "??=") else None, ()


def in_effect(bindings: list[Binding], offset: int) -> Binding | None:
    """Of those of one scope. It has no value if the way that the program took decides."""
    own = [b for b in bindings if not b.is_declaration or holds(b.block, offset)]
    if not own:
        return None
    last = ([binding for binding in own if binding.start < offset] or own)[-1]
    is_sure = len(own) == 1 or (last.start < offset and holds(last.block, offset))
    return last if is_sure else last._replace(role=Role.VALUE, value=None)
