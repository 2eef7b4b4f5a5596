"""A CronJob's template without its pod.

The pod is most of the text and reads most of the values, so it makes every release differ. All that
it can add to a job is a zone in the wrong place, or a word to dstlint.
"""

from collections.abc import Iterator
from itertools import islice

from dstlint.base import lazy
from dstlint.base.source import Source
from dstlint.documents import go_template, terms
from dstlint.documents.go_template import Statement
from dstlint.documents.nodes import Node
from dstlint.readers.platforms.helm.rendering import Body

# Up to its last line of plain text. An action after that may print something at any depth.
_POD = lazy.regex(
    r"""(?mx) ^(?P<outer>[ ]++)jobTemplate:[ ]*+\r?\n
        (?:(?![ ]*+template:)(?:(?P=outer)[ ]|[ ]*+[{][{]|(?=\r?\n)).*+\n){1,40}+
        (?P<indent>[ ]++)template:(?P<pod>[ ]*+(?:
            (?:\r?\n[ ]*+(?:[{][{].*[}][}][^\r\n{]*+|(?=\r?\n)))*+
            \r?\n(?P=indent)[ ]++[^\s{][^\r\n]*+
        )++)"""
)
_OF_A_CRON_JOB = (
    lazy.regex(r"""(?m)^kind: *["']?CronJob["']?\s*$"""),
    lazy.regex(r"""(?m)^apiVersion: *["']?(?:batch/|\{\{)"""),
)
_LONGEST_HEAD = 10_000
_MOST_PODS = 20  # each takes a pass over the whole template
# Apart, because a pattern that starts with a literal is searched many times faster.
_BEARING = [
    lazy.regex(sign)
    for sign in (
        r"tz\b",
        r"zone(?:(?<=timezone)|(?<=time.zone))",
        "dstlint",
        r"\{\{(?![- ]*/\*)[^}]{0,400}?\b(?:(?:un)?set|(?:must)?merge\w*)\s",  # these change values
    )
]


def may_bear_on_jobs(source: Source) -> bool:
    """Whether a pod that is made from this file could matter."""
    text = source.text.lower()
    return any(sign.search(text) for sign in _BEARING)


def without_pods(source: Source) -> Body | None:
    """None where there is no pod to leave out."""
    template, text = source.parsed(go_template.parse), source.text
    if template is None or "jobTemplate:" not in text or source.parsed(may_bear_on_jobs):
        return None
    body: Body = template.body
    for pod in islice(_POD.finditer(text), _MOST_PODS):
        head = text[max(pod.start() - _LONGEST_HEAD, 0) : pod.start()].rpartition("\n---")[2]
        if all(sign.search(head) for sign in _OF_A_CRON_JOB):
            body = list(_outside(body, *pod.span("pod")))
    return None if body is template.body else body


def _outside(body: Body, start: int, end: int) -> Iterator[Statement]:
    for statement in body:
        at = statement.at
        if statement.keyword == "text" and at.start < end and start < at.end:
            for first, last in ((at.start, start), (end, at.end)):
                if first < last:
                    kept = Node(at.source, first, last)
                    yield statement._replace(at=terms.string(kept.span.text, kept))
        elif statement.body or statement.otherwise:
            inner, otherwise = (
                list(_outside(part, start, end)) for part in (statement.body, statement.otherwise)
            )
            if inner or otherwise:
                yield statement._replace(body=inner, otherwise=otherwise)
        elif statement.keyword != "print" or statement.variables or not start <= at.start < end:
            yield statement
