"""A Dockerfile as stages of instructions, with the defaults of `ARG` and `ENV` filled in."""

import re
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.documents.shell import filled

_INSTRUCTION = lazy.regex(
    r"""(?msx) ^[ \t]*+ ([A-Za-z]++) [ \t]++
        ( (?: \\[ \t]*+\r?\n (?:[ \t]*+(?:\#[^\n]*+)?\r?\n)*+
            | <<-?["']?([A-Z]\w*+).*?(?:\n\3\b|\Z) | [^\n] )*+ )"""
)


class Instruction(NamedTuple):
    keyword: str
    text: str
    span: Span


class Stage(NamedTuple):
    """With all that it has from the stage that it is built on."""

    base: "Stage | None"
    instructions: list[Instruction]
    environment: dict[str, Instruction]  # each with its value as its text

    @property
    def copies(self) -> list[tuple[str, str]]:
        """Each path of the build's context that is copied, and where to."""
        copying = (i.text for i in self.instructions if i.keyword in ("COPY", "ADD"))
        lists = (
            re.findall(r"""(?<![^\s"\[])(?!--)[^\s",\[\]]+""", text)
            for text in copying
            if "--from" not in text
        )
        return [(path, words[-1]) for words in lists for path in words[:-1]]


def stages(source: Source) -> list[Stage]:
    found: list[Stage] = []
    named: dict[str, Stage] = {}
    arguments: dict[str, str] = {}
    for match in _INSTRUCTION.finditer(source.text, 0, limits.HCL_BLOCK_CHARS):
        keyword, span = match[1].upper(), Span(source, match.start(1), match.end(2))
        own = {name: value.text for name, value in found[-1].environment.items()} if found else {}
        text = filled(re.sub(r"\\[ \t]*\r?\n", " ", match[2]).strip(), {**arguments, **own}.get)
        if keyword == "FROM":
            words = [word for word in text.lower().split() if not word.startswith("--")] or [""]
            base = named.get(words[0])
            found.append(
                Stage(
                    base, [*base.instructions] if base else [], {**base.environment} if base else {}
                )
            )
            named[words[-1]] = found[-1]
        elif keyword == "ARG":
            arguments.update(_assignments(text))
        elif keyword == "ENV" and found:
            pairs = _assignments(re.sub(r"\A(\w+)\s+", r"\1=", text))
            found[-1].environment.update(
                {name: Instruction(keyword, value, span) for name, value in pairs.items()}
            )
        if found:
            found[-1].instructions.append(Instruction(keyword, text, span))
    return found


def _assignments(text: str) -> dict[str, str]:
    pairs = re.findall(r"""(\w+)=("[^"]*"|'[^']*'|\S*)""", text)
    return {name: value.strip("\"'") for name, value in pairs}
