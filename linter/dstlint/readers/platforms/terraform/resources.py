"""The schedules in Terraform's and OpenTofu's files."""

import re
from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.paths import folder_of
from dstlint.base.source import Source, Span
from dstlint.documents.comments import is_commented_out
from dstlint.documents.hcl_tree import HclFile
from dstlint.documents.nodes import Node, Trail, descendants
from dstlint.model.schedule import Reading, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.holes import reading_with_holes
from dstlint.readers.core.scene import INPUTS, Scene
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.worlds import World
from dstlint.readers.generic.by_value import is_schedule_key
from dstlint.readers.generic.walk import walk
from dstlint.readers.platforms import nomad
from dstlint.readers.platforms.terraform import azure, deployments, module, roots
from dstlint.readers.platforms.terraform.blocks import read_block
from dstlint.readers.platforms.terraform.deployments import Chain
from dstlint.readers.platforms.terraform.layouts import RESOURCES
from dstlint.readers.platforms.terraform.module import Heading
from dstlint.readers.platforms.terraform.passing import passed_on_by, stays_null
from dstlint.readers.platforms.terraform.places import Places
from dstlint.readers.platforms.terraform.scopes import Hcl, ModuleScope
from dstlint.schedulers.clocks import Clock

# In lower case, by the word that each needs. One pattern for all would be many times slower.
_SIGNS = {
    "schedul": lazy.regex(r'schedul(?:\w*+"?\s*+[=:{]|e"(?<=trigger_schedule"))'),
    "cron": lazy.regex(r'cron(?:\w*+"?\s*+[=:{]|\()'),
    "recurrence": lazy.regex(r'recurrence(?:\w*+"?\s*+[=:{]|"(?<=trigger_recurrence"))'),
    "rate(": lazy.regex(r"rate\("),
    "at(": lazy.regex(r"at\((?<=\bat\()"),
    "*": lazy.regex(r"\*(?: +\S+ |(?<=[ \t]\*))"),
    '"@': lazy.regex('"@'),
}

_SCHEDULING_TYPES = frozenset((*RESOURCES, *azure.TRIGGERS))
_SETS_SCHEDULE = lazy.regex(r'(?:schedul|cron|recurrence)\w*"?\s*[=:]|(?:cron|rate)\(|\* \*', re.I)
_HEREDOC = lazy.regex(r"(?s)<<-?(\w++)\r?\n(.*?)(?:\n[ \t]*+\1\r?\n|\Z)")
# These reach their resource in a way that we cannot follow, unless one turns out to use them.
_LOCALS = Scene(clock=Clock.UNKNOWN, is_job_list=False)


def read(context: Context, source: Source) -> Reading:
    file = source.parsed(HclFile)
    document = file.parse(
        block
        for block in file.blocks
        if block.heading[:1] not in (("variable",), ("output",))
        and _shows_sign(source.text[block.start : block.end])
    )
    places = Places(context)
    schedules = [
        found for root in document.roots for found in _read_statement(context, places, root)
    ]
    schedules += _in_user_data(context, source)
    holes = [hole for hole in document.holes if _SETS_SCHEDULE.search(hole.span.text)]
    return reading_with_holes(source, schedules, holes)


def _in_user_data(context: Context, source: Source) -> Iterator[Schedule]:
    """The crontabs and timers that a script in a heredoc writes."""
    for heredoc in _HEREDOC.finditer(source.text) if source.mentions("<<") else ():
        is_named = "cron" in heredoc[2] or "OnCalendar" in heredoc[2]
        if is_named and not is_commented_out(source, heredoc.start()):
            from dstlint.readers.platforms.crontab.images import Image
            from dstlint.readers.platforms.crontab.scripts import written_by

            yield from written_by(context, Span(source, *heredoc.span(2)), Image())


def read_json(context: Context, top: Trail, _: Scene) -> Iterator[Schedule]:
    if top[0].source.path.endswith(roots.VARIABLE_FILES):
        return walk(context, top, INPUTS)
    return _read_blocks(context, Places(context), top[0])


def _read_statement(context: Context, places: Places, root: Node) -> Iterator[Schedule]:
    if "job" in root.fields:
        scope = ModuleScope(Hcl(context, World(), ""), (root.source.path,), lambda _: None)
        yield from nomad.periodic_jobs(scope.bound(root, scope))
    elif root.fields.keys().isdisjoint(
        ("resource", "data", "module", "variable", "locals", "output")
    ):
        yield from walk(context, (root,), INPUTS)  # variable files, and Terragrunt's inputs
    else:
        yield from _read_blocks(context, places, root)


def _read_blocks(context: Context, places: Places, root: Node) -> Iterator[Schedule]:
    path = root.source.path
    files = (
        context.derived(module.code_files, folder_of(path)) if path.endswith(module.CODE) else ()
    )
    for heading, trail in module.blocks_in(root):
        if heading == ("locals",):
            yield from (found for found in walk(context, trail, _LOCALS) if found.expression.text)
        elif heading[0] != "variable" and (block := _in_effect(context, files, heading, trail[-1])):
            passed = passed_on_by(context, block) if files and heading[0] == "module" else ()
            rest = (field for key, field in block.fields.items() if key not in passed)
            is_likely = heading[1] in _SCHEDULING_TYPES or any(map(_may_hold_schedule, rest))
            for chain in _chains(context, path, files) if is_likely else ():
                if not stays_null(context, chain, heading, block):
                    yield from read_block(context, places, chain, heading, (*trail[:-1], block))


def _chains(context: Context, path: str, files: tuple[str, ...]) -> list[Chain]:
    if not files:
        return [Chain((path,), roots.Environment("", ()))]
    return context.derived(deployments.chains, folder_of(path), ())


def _shows_sign(text: str) -> bool:
    lower = text.lower()
    return any(word in lower and sign.search(lower) for word, sign in _SIGNS.items())


def _may_hold_schedule(field: Node) -> bool:
    """By its keys and strings, since evaluating it may mean reading the whole repository."""
    lower = f"{field.key} {field.span.text}".lower()
    return any(word in lower for word in _SIGNS) and any(
        is_schedule_key(node.key) or (node.is_string and _shows_sign(f"{node.span.text}="))
        for node in descendants(field)
    )


def _in_effect(
    context: Context, files: tuple[str, ...], heading: Heading, block: Node
) -> Node | None:
    """With its overrides. For an override, the block that it changes: both give the same jobs."""
    if not (files and module.is_override(files[-1])):
        return block
    try:
        return context.derived(module.block_of, files, heading) or block
    except Unresolved:
        return block
