"""Every way in which a module is deployed: from a root, through a chain of calls."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.paths import folder_of
from dstlint.base.source import Span
from dstlint.documents.hcl_tree import HclFile
from dstlint.documents.nodes import Node
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import Step, through
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import PAST_LIMIT, unknown
from dstlint.readers.evaluation.deployed import Deployed
from dstlint.readers.evaluation.evaluator import Assignment, Scope, refusing
from dstlint.readers.evaluation.worlds import World
from dstlint.readers.platforms.terraform import module, roots, terragrunt
from dstlint.readers.platforms.terraform.scopes import Hcl, ModuleScope

_LOCAL_SOURCE = lazy.regex(r'source"?\s*[=:]\s*"(\.\.?/[^"$\n]*|\.\.)"')
_BACKEND = lazy.regex(r'(?m)^\s*(?:backend\s+"|cloud\s*\{)')


class Call(NamedTuple):
    heading: tuple[str, ...]
    files: tuple[str, ...]  # of the module that is called


class Chain(NamedTuple):
    files: tuple[str, ...]  # of the root module
    environment: roots.Environment
    unit: str = ""  # the Terragrunt file that deploys the root
    calls: tuple[Call, ...] = ()
    is_cut: bool = False  # a cycle or a limit hides where it starts


def calls_in(context: Context, path: str) -> dict[str, list[tuple[str, ...]]]:
    """For each local module that a file calls, the headings of the calls."""
    source = context.source(path)
    if source is None or not _LOCAL_SOURCE.search(source.text):
        return {}
    if path.endswith(".json"):
        with suppress(Unresolved):
            blocks = (pair for root in module.statements(source) for pair in module.blocks_in(root))
            texts = [(heading, trail[-1].span.text) for heading, trail in blocks]
            return _by_module(context, path, texts)
        return {}
    blocks_of = source.parsed(HclFile).blocks
    return _by_module(context, path, [(b.heading, source.text[b.start : b.end]) for b in blocks_of])


def _by_module(
    context: Context, path: str, blocks: list[tuple[tuple[str, ...], str]]
) -> dict[str, list[tuple[str, ...]]]:
    found = defaultdict(list)
    for heading, text in blocks:
        sources = _LOCAL_SOURCE.finditer(text) if heading[:1] == ("module",) else ()
        written = next(filterfalse(_is_on_comment_line, sources), None)
        if written and (folder := context.locate(folder_of(path), written[1])) is not None:
            found[folder].append(heading)
    return found


def _is_on_comment_line(match: re.Match[str]) -> bool:
    line = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
    return line.lstrip().startswith(("#", "//"))


def _callers(context: Context) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
    found: dict[str, list[tuple[str, tuple[str, ...]]]] = defaultdict(list)
    for path in context.files_holding(module.CODE, (b'".',)):
        for folder, headings in context.derived(calls_in, path).items():
            found[folder] += ((folder_of(path), heading) for heading in headings)
    return found


def has_state(context: Context, files: tuple[str, ...]) -> bool:
    sources = filter(None, map(context.source, files))
    return any(_BACKEND.search(source.text) for source in sources if source.mentions("terraform"))


def chains(context: Context, folder: str, below: tuple[str, ...] = ()) -> list[Chain]:
    """A module that is called is not also deployed on its defaults, unless it looks like a root."""
    files = context.derived(module.code_files, folder)
    cut = [Chain(files, roots.Environment("", ()), is_cut=True)]
    if folder in below or len(below) > limits.EVALUATION_DEPTH:
        return cut
    found = [
        Chain(files, roots.Environment(folder_of(unit), ()), unit)
        for unit in context.derived(terragrunt.units_by_module).get(folder, ())
    ]
    callers = () if has_state(context, files) else context.derived(_callers).get(folder, ())
    for caller, heading in callers:
        above = context.derived(chains, caller, (*below, folder))
        found += (chain._replace(calls=(*chain.calls, Call(heading, files))) for chain in above)
        if len(found) > limits.INSTANCES or above[0].is_cut:
            return cut
    environments = context.derived(roots.environments, folder)
    if not found or any(folder_of(path) == folder for each in environments for path in each.files):
        found += (Chain(files, environment) for environment in environments)
    return found


def deployed(context: Context, chain: Chain, world: World) -> list[Deployed[ModuleScope]]:
    hcl = Hcl(context, world, folder_of(chain.files[0]))
    unit = terragrunt.Unit(context, chain.unit, world) if chain.unit else None
    if unit:
        assigned: Assignment = unit.input
    else:
        assigned = (
            refusing(PAST_LIMIT)
            if chain.is_cut
            else partial(_from_files, hcl, chain.environment.files)
        )
    sources = filter(
        None, map(context.source, (*chain.environment.files, *filter(None, [chain.unit])))
    )
    address = (chain.environment.name or (folder_of(chain.files[0]) if chain.calls else ""),)
    found = [
        Deployed(
            ModuleScope(hcl, chain.files, assigned),
            address,
            tuple(source.top for source in sources),
        )
    ]
    files = chain.files
    for call in chain.calls:
        found = [inner for outer in found for inner in _called(outer, files, call)]
        files = call.files
        if len(found) > limits.INSTANCES:
            return [
                found[0]._replace(
                    scope=ModuleScope(hcl, chain.calls[-1].files, refusing(PAST_LIMIT))
                )
            ]
    return found


def _from_files(hcl: Hcl, paths: tuple[str, ...], name: str) -> Node | None:
    for path in reversed(paths):
        if written := hcl.context.derived(roots.assignments, path).get(name):
            return through(hcl.evaluate(written, unknown), Step(written), setting=written)
    return None


def _called(
    outer: Deployed[ModuleScope], files: tuple[str, ...], call: Call
) -> Iterator[Deployed[ModuleScope]]:
    hcl = outer.scope.hcl
    try:
        block = hcl.context.derived(module.block_of, files, call.heading)
    except Unresolved as error:
        yield outer._replace(scope=ModuleScope(hcl, call.files, refusing(error.doubt)))
        return
    if block is None or hcl.budget < 0:
        yield outer._replace(scope=ModuleScope(hcl, call.files, refusing(PAST_LIMIT)))
        return
    for instance in outer.scope.instances(block):
        hcl.budget -= 1
        yield Deployed(
            ModuleScope(hcl, call.files, partial(_argument, hcl, block, instance.scope)),
            (*outer.address, ".".join(call.heading) + instance.key),
            (Span(block.source, block.start, block.start), *outer.route),
            outer.exists and instance.exists,
        )


def _argument(hcl: Hcl, call: Node, scope: Scope, name: str) -> Node | None:
    written = call.fields.get(name)
    if written is None:
        return None
    return through(hcl.evaluate(written, scope), Step(written), setting=written)


def name_of_instance(address: Sequence[str]) -> str:
    start, *calls = address
    return ": ".join(filter(None, (start, ".".join(filter(None, calls)))))
