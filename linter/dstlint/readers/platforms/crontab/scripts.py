"""Crontabs and timers that a shell script or a Dockerfile writes."""

import re
from collections.abc import Iterator
from functools import partial

from dstlint.base.paths import is_stream
from dstlint.base.source import Source, Span
from dstlint.documents import comments, shell
from dstlint.documents.comments import Ranges
from dstlint.documents.shell import Output, Script, Text
from dstlint.model.schedule import Placement, Reading, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.variables import expanded
from dstlint.readers.platforms.crontab import images
from dstlint.readers.platforms.crontab.images import Image
from dstlint.readers.platforms.crontab.names import is_crontab_name


def read(context: Context, source: Source) -> Reading:
    if is_crontab_name(source.path):
        from dstlint.readers.platforms.crontab import lines

        if (own := lines.read(context, source)).schedules:
            return own
    script = shell.parse(Span(source, 0, len(source.text)))
    remarks = Ranges()
    for remark in script.comments:
        remarks.add(remark.start, remark.end)
    source.is_comment = remarks.hold
    schedules = list(_timers(script))
    for output in _to_cron(source, script):
        if images.is_dockerfile(source.path):
            image = images.image_built_by(source, output.command.start)
        else:
            image = (
                Image() if is_stream(source.path) else context.derived(images.image_of, source.path)
            )
        schedules += _written(context, script, output, image)
    return Reading(source, schedules, [])


def written_by(context: Context, body: Span, image: Image) -> list[Schedule]:
    """For a script that is a value in another file."""
    script = shell.parse(body)
    body.source.embedded_comments.update(remark.start for remark in script.comments)
    outputs = _to_cron(body.source, script)
    jobs = (job for output in outputs for job in _written(context, script, output, image))
    return [*jobs, *_timers(script)]


def _timers(script: Script) -> Iterator[Schedule]:
    for output in script.outputs:
        texts = output.texts if not output.destination.endswith((".md", ".txt", ".log")) else ()
        for text in texts:
            # In a string of one line, `\n` stands for the line ends.
            if "OnCalendar" in text.span.text and "\\n" not in text.span.text:
                from dstlint.readers.platforms import systemd

                jobs = systemd.read_block(text.span)
                yield from (_filled(script, job) if text.is_expanded else job for job in jobs)


def _filled(script: Script, job: Schedule) -> Schedule:
    span = job.expression.span
    if not re.search("[$`]", span.text):
        return job
    return job._replace(expression=expanded(span, partial(_definition, script)))


def _to_cron(source: Source, script: Script) -> Iterator[Output]:
    loaded = source.parsed(_handed_to_crontab)
    for output in script.outputs:
        place = output.destination
        is_other = re.search(r"cron\.(?:hour|dai|week|month)ly|\.(?:sh|log|md|ya?ml|timer)$", place)
        is_named = "cron" in place.lower() and not is_other
        if is_named or place in loaded:
            yield output


def _handed_to_crontab(source: Source) -> set[str]:
    return set(re.findall(r"""crontab (?:-u \S+ )?["']?([^\s"';&|)]+)""", source.text))


def _written(context: Context, script: Script, output: Output, image: Image) -> Iterator[Schedule]:
    from dstlint.readers.platforms.crontab import lines  # most scripts only mention cron

    texts = [text for written in output.texts for text in _values(script, written)]
    found = {text: lines.lines_in(text.span, is_printed=True) for text in texts}
    block = Span(output.command.source, texts[0].span.start, texts[-1].span.end)
    every = [line for own in found.values() for line in own if line.variable or _is_job(line.job)]
    heading = comments.around(output.command)
    for text in texts:
        if "\n" in text.span.text:
            comments.mark_embedded(text.span)
    jobs = lines.read_lines(context, block, every, output.destination, image.daemon)
    # What the shell or printf makes of a command is not what is written.
    is_changed = output.is_format or any(
        text.is_expanded and re.search(r"(?<!\\)(?:\$[({]|`)", text.span.text) for text in texts
    )
    for job in jobs:
        own = job.placement.comments if "\n" in block.text else ()
        yield job._replace(
            expression=job.expression
            if job.expression.text
            else expanded(job.expression.span, partial(_definition, script)),
            host_zone=image.zone,
            command=None if is_changed else job.command,
            prose=(*map(comments.prose, own or (heading if len(jobs) == 1 else ())),),
            placement=Placement(None, output.command, (*heading, *own)),
        )


def _is_job(job: re.Match[str] | None) -> bool:
    """`$HEADER more` could be anything."""
    expression = job["expression"] if job else ""
    return bool(re.search(r"[ \t]|^@|%s|cron|sched|time|freq|interval", expression, re.I))


def _values(script: Script, text: Text) -> list[Text]:
    """A whole line is often put in a variable first."""
    name = shell.variable_in(text.span.text) if text.is_expanded else None
    return script.values.get(name or "", [text])


def _definition(script: Script, name: str) -> Span | None:
    values = script.values.get(name, [])
    return values[0].span if len(values) == 1 else None
