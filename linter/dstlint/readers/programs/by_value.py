"""A literal that is a schedule, given to a name that says so. A team's own wrapper may run it."""

import re
from collections.abc import Iterator
from functools import partial

from dstlint.base import lazy
from dstlint.base.paths import folder_of, name_of
from dstlint.documents import terms
from dstlint.documents.comments import Ranges
from dstlint.documents.nodes import Node
from dstlint.expressions import shapes
from dstlint.model.schedule import Retarget, Runner, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.programs import table
from dstlint.readers.programs.expressions import value_at
from dstlint.readers.programs.manifests import manifest_text
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site
from dstlint.schedulers.clocks import Clock

_LITERAL = lazy.regex(table.SCHEDULE_LITERAL, re.I)
_SAYS_SCHEDULE = lazy.regex(r"(?i)cron|schedul")
_ONLY_TALKS = lazy.regex(
    r"(?i)valid|pars|descri|string|format|explain|placeholder|example|preset|choice|option|template|hint"
    r"|label|sample|assert|expect|state|suggest|convert|equal|match|pattern_|regex|help|display|deadline"
)
_QUERY = lazy.regex(r"(?i)(?:where|filter|find\w*|use(?:State|Form))$")
_OTHER_LIBRARIES = r':quantum\b|rq.scheduler|"(?:agenda|bree)"|clockwork|db-scheduler|jobrunr'
_OF_A_FORM = {"label", "title", "text", "placeholder", "example", "value"}
_ZONES = (
    "timezone|tz|zone|timeZoneId|zoneId|cronTimezone|scheduleTimezone|ScheduleExpressionTimezone"
)


def read(program: Program, known: list[Schedule]) -> Iterator[Schedule]:
    if program.source.path.endswith(("sx",)):  # components show schedules, and run none
        return
    taken = Ranges()
    for extent in filter(None, (schedule.placement.extent for schedule in known)):
        taken.add(extent.start, extent.end)
    for value in program.file.entries(table.SCHEDULE_KEY):
        if value.tag in (terms.NAME, terms.GET) and value.parent and not taken.hold(value.start):
            yield from program.at([value.parent], partial(_through_constant, program, value.key))
    for literal in program.file.strings(_LITERAL):
        text = literal.text or ""
        if not taken.hold(literal.start) and (
            shapes.is_unmistakable(text.strip()) or text.startswith("every")
        ):
            name, holder = _given_to(program, literal)
            is_form = not _OF_A_FORM.isdisjoint(key.lower() for key in holder.fields)
            call = holder.parent if holder.parent and holder.parent.tag == terms.INVOKE else None
            is_query = call and _QUERY.search(call.items[0].span.text[-20:])
            if _SAYS_SCHEDULE.search(name) and not (
                _ONLY_TALKS.search(name) or is_form or is_query
            ):
                yield from program.at([holder], partial(_job, program, literal))


def _through_constant(program: Program, key: str, site: Site) -> Iterator[Schedule]:
    """As in `add_job(cron=EVERY_HOUR)`."""
    node = site.get(key)
    if node and shapes.is_unmistakable(value_at(node).text or ""):
        yield from _job(program, node, site)


def rows_in(program: Program) -> Iterator[Node]:
    """The tuples in a list that are a schedule and then what it runs."""
    return (
        literal.parent
        for literal in program.file.strings(_LITERAL)
        if literal.parent and _starts_row(literal)
    )


def _starts_row(literal: Node) -> bool:
    row = literal.parent
    if not (row and row.parent and len(row.items) > 1 and row.items[0] is literal):
        return False
    return not (row.tag or row.parent.tag) and bool(row.parent.items and row.items[1].tag)


def _given_to(program: Program, literal: Node) -> tuple[str, Node]:
    """The name, and the call or mapping that the literal stands in."""
    if literal.parent and _starts_row(literal):
        holders = (*program.file.around(literal), *program.file.functions_around(literal.start))
        return " ".join(
            (*map(program.file.name_of, holders), name_of(program.source.path))
        ), literal.parent
    node = literal
    while (outer := node.parent) and not node.key:
        is_default = outer.tag == terms.INVOKE and re.search(
            r"(?i)env|\.get$", outer.items[0].span.text[-60:]
        )
        if outer.tag == terms.INVOKE and not is_default:
            return ".".join(re.findall(r"\w+", outer.items[0].span.text[-80:])[-2:]), outer
        if outer.tag == terms.GET or (outer.tag == terms.CALL and outer.items[0].text != "or"):
            return "", node
        node = outer
    if node.key and node.parent:
        return node.key, node.parent
    names = filter(None, map(program.file.name_of, program.file.around(node)[:3]))
    return next(names, ""), literal


def _sole_scheduler(context: Context, folder: str, language: str) -> str:
    """If the application has just one library that runs schedules."""
    manifest = manifest_text(context, folder, language)
    used = {
        library.scheduler
        for library in table.LIBRARIES
        if language in library.languages
        and library.package
        and re.search(library.package, manifest, re.I)
    }
    return used.pop() if len(used) == 1 and not re.search(_OTHER_LIBRARIES, manifest) else "unknown"


def _job(program: Program, literal: Node, site: Site) -> Iterator[Schedule]:
    language, path = program.file.language.name, program.source.path
    scheduler = (
        "unknown"
        if shapes.is_call(value_at(literal).text or "")
        else program.context.derived(_sole_scheduler, folder_of(path), language)
    )
    runner = Runner(
        scheduler, Retarget.DECLARATION, (scheduler,) * (scheduler != "unknown"), Clock.UNKNOWN
    )
    options = (f"{place}{key}" for place in ("", "1.", "2.", "3.") for key in _ZONES.split("|"))
    zone = site.get("|".join(options)) if site.written is not literal else None
    setting = site.folding.setting(path, "TIME_ZONE") if scheduler == "django-q" else None
    yield site.job(
        runner, value_at(literal), zone, is_loose=True, host_zone=setting and value_at(setting)
    )
