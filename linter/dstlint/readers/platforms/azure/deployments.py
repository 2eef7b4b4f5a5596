"""Every way in which a Bicep file is deployed: with a parameter file, through calls of modules."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from dstlint.base import limits
from dstlint.base.errors import Unreadable
from dstlint.base.paths import folder_of, is_within, name_of
from dstlint.base.source import Span
from dstlint.documents import bicep_tree, parsers
from dstlint.documents.bicep_tree import BicepFile
from dstlint.documents.nodes import Node
from dstlint.documents.templates import MASK
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import shared_by_any
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import Step, through
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import PAST_LIMIT, is_mapping, is_unknown, member, unknown
from dstlint.readers.evaluation.deployed import Deployed
from dstlint.readers.evaluation.evaluator import Assignment, Scope, refusing
from dstlint.readers.platforms.azure.paths import is_deployed, named_in
from dstlint.readers.platforms.azure.scopes import Bicep, FileScope


class Chain(NamedTuple):
    root: str
    parameters: str = ""  # the file that gives them
    calls: tuple[tuple[str, str], ...] = ()  # each module's name and file
    is_cut: bool = False  # a cycle or a limit hides where it starts


def _file(context: Context, path: str) -> BicepFile:
    """One that cannot be read is reported when its own turn comes."""
    source = context.source(path)
    with suppress(Unreadable):
        if source:
            return source.parsed(bicep_tree.parse)
    return BicepFile({}, [])


def _naming(context: Context) -> dict[str, list[tuple[str, str]]]:
    found = defaultdict(list)
    for path in context.files_holding((".bicep", ".bicepparam"), (b".bicep'",)):
        for name, target in named_in(context, path) if is_deployed(context, path) else ():
            found[target].append((path, name))
    return found


def _json_parameters(context: Context, path: str) -> dict[str, Node]:
    source = context.source(path)
    with suppress(Unreadable):
        for root in parsers.json(source).roots if source else ():
            return {**root.fields["parameters"].fields} if "parameters" in root.fields else {}
    return {}


def _json_files(context: Context, path: str) -> list[str]:
    """They do not name their template, but may only set what it declares."""
    declared = _file(context, path).declarations.keys()
    return [
        each
        for each in context.files_holding((".json", ".jsonc"), (b"deploymentParameters",))
        if is_within(each, folder_of(path))
        and (given := context.derived(_json_parameters, each))
        and given.keys() <= declared
    ]


def chains(context: Context, path: str, below: tuple[str, ...] = ()) -> list[Chain]:
    """A file that is called or given parameters is not also deployed on its defaults."""
    cut = [Chain(path, is_cut=True)]
    if path in below or len(below) > limits.EVALUATION_DEPTH:
        return cut
    found: list[Chain] = []
    for other, name in context.derived(_naming).get(path, ()):
        file = _file(context, other)
        # Parsing confirms it, since the line may be commented out or broken.
        if name in file.declarations:
            above = context.derived(chains, other, (*below, path))
            if above[0].is_cut:
                return cut
            found += (chain._replace(calls=(*chain.calls, (name, path))) for chain in above)
        elif not name and file.names_template:
            found.append(Chain(path, other))
        if len(found) > limits.INSTANCES:
            return cut
    return found or [Chain(path, each) for each in _json_files(context, path) or [""]]


def deployed(context: Context, chain: Chain, bicep: Bicep) -> list[Deployed[FileScope]]:
    file = _file(context, chain.root)
    given = context.source(chain.parameters) if chain.parameters else None
    assigned: Assignment = partial(_from_file, context, bicep, chain.parameters)
    found = [
        Deployed(
            FileScope(bicep, file, refusing(PAST_LIMIT) if chain.is_cut else assigned),
            (chain.parameters or (name_of(chain.root) if chain.calls else ""),),
            (given.top,) if given else (),
        )
    ]
    for name, path in chain.calls:
        call, file = file.declarations[name].value, _file(context, path)
        inner = (each for outer in found if call for each in _called(bicep, outer, call, file))
        found = list(islice(inner, limits.INSTANCES + 1))
        if len(found) > limits.INSTANCES or not found:
            last = _file(context, chain.calls[-1][1])
            return [Deployed(FileScope(bicep, last, refusing(PAST_LIMIT)), (), ())]
    return found


def _from_file(context: Context, bicep: Bicep, path: str, name: str) -> Node | None:
    if path.endswith(".bicepparam"):
        file = _file(context, path)
        if file.holes:
            raise Unresolved(Doubt(Why.UNREADABLE, f"{path}: {file.holes[0].cause}"))
        written = file.declarations[name].value if name in file.declarations else None
        scope = FileScope(bicep, file, lambda _: None)
        return written and _given(bicep.evaluate(written, scope), written)
    entry = context.derived(_json_parameters, path).get(name) if path else None
    written = entry and entry.fields.get("value")  # or else it comes from a key vault
    return _given(written, written) if written else entry and unknown(entry)


def _given(value: Node, written: Node) -> Node:
    return through(value, Step(written, shared_by_any(written.source.path)), setting=written)


def _called(
    bicep: Bicep, outer: Deployed[FileScope], call: Node, file: BicepFile
) -> Iterator[Deployed[FileScope]]:
    for body, scope, exists in bicep.instances(call, outer.scope):
        yield Deployed(
            FileScope(bicep, file, partial(_argument, bicep, body, scope)),
            (*outer.address, call.key),
            (Span(body.source, body.start, body.start), *outer.route),
            outer.exists and exists,
        )


def _argument(bicep: Bicep, call: Node, scope: Scope, name: str) -> Node | None:
    written = call.fields.get("params")
    if written is None:
        return None
    if is_mapping(written) and name in written.fields:
        return _given(bicep.evaluate(written.fields[name], scope), written.fields[name])
    given = bicep.evaluate(written, scope)
    if is_unknown(given) or MASK in given.fields:
        return unknown(written)
    return member(given, given.fields[name], is_chosen=True) if name in given.fields else None
