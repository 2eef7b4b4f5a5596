"""As much of the shell as it takes to see which text a script writes where."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.source import Span

# A quote may be escaped, where the script itself stands in a string.
_QUOTED = r"""'[^']*+'|"(?:\\.|[^"\\])*+"|\\"(?:(?!\\").){0,2000}+\\" """
_TOKEN = lazy.regex(
    rf"""(?sx) (?:[ \t\r]|\\\r?\n)*+ (?:
        (?P<comment>\#[^\n]*+)
      | <<-?[ \t]*+(?P<quote>["'\\]?)(?P<marker>[A-Za-z_][\w-]*+)["']?
      | (?P<operator>&&|\|\||<<<|[0-9&]?>[>&]?|[;|()<&\n])
      | (?P<word>(?:{_QUOTED}|\$\([^()\n]{{0,200}}+\)|\$\{{[^{{}}\n]*+\}}
                    |\\[^\r\n]|[^\s;&|()<>\\])++)
      | .|\Z)"""
)
_STRING = lazy.regex(rf"(?sx){_QUOTED}")
_REFERENCE = lazy.regex(r"(?<!\\)\$(?:(\w+)|\{(\w+)(?::?[-=]([^{}]*)|:?\?[^{}]*)?\})")
_ASSIGNMENT = lazy.regex(r"([A-Za-z_]\w*)=")
_SHELLS = frozenset({"RUN", "sh", "bash", "ssh", "su", "/bin/sh", "/bin/bash"})
_DEEPEST = 3


class Text(NamedTuple):
    span: Span  # without its quotes
    is_expanded: bool  # `$` means something in it


class Output(NamedTuple):
    command: Span
    texts: list[Text]
    destination: str  # a path, or the command at the end of the pipe
    is_format: bool  # of printf


class Script(NamedTuple):
    outputs: list[Output]
    values: dict[str, list[Text]]  # all that each variable is given
    comments: list[Span]


class _Command:
    def __init__(self) -> None:
        self.words: list[Span] = []
        self.inputs: list[Text] = []
        self.target = ""
        self.receiver: _Command | None = None


def filled(text: str, value_of: Callable[[str], str | None]) -> str:
    """With the variables that have a value or a default replaced."""
    result = _REFERENCE.sub(lambda r: value_of(r[1] or r[2]) or (r[3] or r[0]).strip("\"'"), text)
    return result if len(result) < len(text) + limits.COMMENT_CHARS else text


def variable_in(text: str) -> str | None:
    """Its name, if the text is one reference and no more."""
    reference = _REFERENCE.fullmatch(text)
    return reference and (reference[1] or reference[2])


def parse(body: Span, depth: int = 0) -> Script:
    script = Script([], {}, [])
    for command in _commands(body, script.comments):
        words = [word.text for word in command.words]
        for word in command.words:
            if name := _ASSIGNMENT.match(word.text):
                value = _unquoted(word._replace(start=word.start + name.end()))
                script.values.setdefault(name[1], []).append(value)
        printer = next((n for n, word in enumerate(words[:4]) if word in ("echo", "printf")), None)
        printed = [] if printer is None else command.words[printer + 1 :]
        texts = [*(_unquoted(word) for word in printed if word.text[0] != "-"), *command.inputs]
        if texts and words and (destination := _destination(command)):
            whole = command.words[0]._replace(end=command.words[-1].end)
            script.outputs.append(Output(whole, texts, destination, "printf" in words[:4]))
        for inner in _scripts_in(command, words) if depth < _DEEPEST and printer is None else ():
            outputs, values, comments = parse(inner, depth + 1)
            script.outputs.extend(outputs)
            script.values.update(values)
            script.comments.extend(comments)
    return script


def _scripts_in(command: _Command, words: list[str]) -> Iterator[Span]:
    """What it hands to another shell."""
    for flag, word in zip(words, command.words[1:], strict=False):
        if re.fullmatch(r"""["']?-[a-z]*c["']?,?""", flag) or "ssh" in words[:2]:
            yield _unquoted(word).span
    if not _SHELLS.isdisjoint(words[:3]) and "cat" not in words:
        yield from (text.span for text in command.inputs)


def _unquoted(word: Span) -> Text:
    """From inside its first quote to inside its last."""
    strings = list(_STRING.finditer(word.source.text, word.start, word.end))
    if not strings or strings[0].start() > word.start:
        return Text(word, is_expanded=True)
    width = 1 + (word.text[0] == "\\")
    inner = Span(word.source, word.start + width, strings[-1].end() - width)
    return Text(inner, word.text[0] != "'")


def _destination(command: _Command) -> str:
    for _ in range(limits.NESTING_DEPTH):
        words = [word.text.strip("\"'") for word in command.words]
        if any(word.rpartition("/")[2] == "crontab" for word in words[:4]) and (
            not {"echo", "printf", "tee", "cat", "COPY"} & {*words[:4]}
        ):
            return "crontab"
        if "tee" in words[:3] or words[:1] == ["COPY"]:
            return words[-1]
        if command.target or command.receiver is None:
            break
        command = command.receiver
    return command.target


def _commands(body: Span, comments: list[Span]) -> list[_Command]:
    source, position = body.source, body.start
    commands = [_Command()]
    first, groups = 0, []  # where the command or group that a redirection is for starts
    operator = ""
    heredocs: list[tuple[_Command, str, bool]] = []
    while position < body.end and (token := _TOKEN.match(source.text, position, body.end)):
        position, kind = token.end(), token.lastgroup
        text, span = token[kind or 0], Span(source, *token.span(kind or 0))
        if kind == "comment":
            comments.append(span)
        elif kind == "marker":
            heredocs.append((commands[-1], text, not token["quote"]))
        elif text in ("(", "{"):
            commands.append(_Command())
            groups.append(first := len(commands) - 1)
        elif text in (")", "}"):
            first = groups.pop() if groups else first
        elif kind == "word":
            if operator in (">", ">>", "1>", "1>>"):
                for command in commands[first:][: limits.REFERENCE_STEPS]:
                    command.target = command.target or text.strip("\"'")
            elif operator == "<<<":
                commands[-1].inputs.append(_unquoted(span))
            elif not operator:
                commands[-1].words.append(span)
            operator = ""
        elif kind == "operator" and ("<" in text or ">" in text):
            operator = text
        elif kind == "operator":
            following = _Command()
            for command in commands[first:][: limits.REFERENCE_STEPS] if text == "|" else ():
                command.receiver = command.receiver or following
            commands.append(following)
            first, operator = len(commands) - 1, ""
            while text == "\n" and heredocs:
                reader, marker, is_expanded = heredocs.pop(0)
                end = re.compile(rf"(?m)^[ \t]*{marker}\b|\Z").search(
                    source.text, position, body.end
                )
                assert end
                reader.inputs.append(Text(Span(source, position, end.start()), is_expanded))
                position = end.end()
    return commands
