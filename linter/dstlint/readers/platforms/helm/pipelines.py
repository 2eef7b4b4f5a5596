"""Which value a Helm template tag prints, following `with`, `range` and variables."""

import re

from dstlint.base import lazy
from dstlint.documents.templates import tags

ANY_KEY = "\0*"  # each entry of a `range`
ANY_PATH = "\0**"  # somewhere in the values, reached in a way that we cannot follow
Reference = tuple[str, ...]  # keys below .Values
Pipeline = tuple[Reference | str, ...]  # alternatives: the first that is not empty is printed

_TOKEN = lazy.regex(r'"[^"]*"|`[^`]*`|[^\s|()]+|\|')
_PATH = lazy.regex(r"(\$\w*|(?=\.))((?:\.[\w-]*)*)")
_ASSIGNMENT = lazy.regex(r"(?:\$\w+ *, *)?(\$\w+) *:?= *(.*)", re.S)
_TRANSPARENT = frozenset({"quote", "squote", "toString", "toYaml", "toJson", "trim", "tpl"})
_LOST = ("Values", ANY_PATH)


def pipelines_in(text: str) -> dict[tuple[int, int], Pipeline]:
    """By the start and end of each tag that is understood."""
    found = {}
    dots: list[Reference] = [()]
    variables: dict[str, Reference] = {"$": ()}
    for start, end in tags(text):
        action = text[start + 2 : end - 2].strip("- \t\r\n")
        keyword, _, rest = action.partition(" ")
        opens_scope = keyword in ("with", "range")
        assignment = _ASSIGNMENT.fullmatch(rest.strip() if opens_scope else action)
        written = assignment[2] if assignment else rest if opens_scope else action
        alternatives = _alternatives(written, dots[-1], variables)
        target = next((a for a in alternatives if not isinstance(a, str)), _LOST)
        if keyword == "range" and target != _LOST:
            target = (*target, ANY_KEY)
        if assignment:
            variables[assignment[1]] = target
        if opens_scope or keyword in ("if", "define", "block"):
            dots.append(target if opens_scope else dots[-1] if keyword == "if" else _LOST)
        elif keyword == "end" and len(dots) > 1:
            dots.pop()
        elif pipeline := _below_values(alternatives):
            found[start, end] = pipeline
    return found


def _alternatives(written: str, dot: Reference, variables: dict[str, Reference]) -> Pipeline:
    """Paths from the template's root; none where a function is not understood."""
    alternatives: list[Reference | str] = []
    for stage in " ".join(_TOKEN.findall(written)).split(" | "):
        words = [word for word in _TOKEN.findall(stage) if word not in _TRANSPARENT]
        if "tpl" in stage.split():
            words = words[:1]
        elif words[:1] == ["required"]:
            words = words[2:]
        elif words[:1] == ["default"]:
            words = words[:0:-1]
        elif words[:1] in (["or"], ["coalesce"]):
            words = words[1:]
        elif len(words) > 1:
            return ()
        for word in words:
            if word[0] in '"`':
                alternatives.append(word[1:-1])
            elif path := _PATH.fullmatch(word):
                origin = variables.get(path[1], _LOST) if path[1] else dot
                alternatives.append((*origin, *filter(None, path[2].split("."))))
            else:
                return ()
    return tuple(alternatives)


def _below_values(alternatives: Pipeline) -> Pipeline:
    pipeline: list[Reference | str] = []
    for alternative in alternatives:
        if not isinstance(alternative, str):
            if "Values" not in alternative:
                return ()
            alternative = alternative[len(alternative) - alternative[::-1].index("Values") :]
            if alternative in ((), (ANY_PATH,)):
                return ()
        pipeline.append(alternative)
    return tuple(pipeline)
