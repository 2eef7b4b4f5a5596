"""Keeping users' text as text, wherever it is written."""

import json
import re

from dstlint.base import lazy

# Controls, line separators, direction overrides, undecodable bytes, and what starts a CI command.
_UNSAFE = lazy.regex(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]|\A\s*:(?=:)|#(?=#(?:vso)?\[)"
)


def printable(text: str) -> str:
    """One line that a terminal, a CI log or an XML parser takes literally."""
    if text.isprintable() and "::" not in text and "##" not in text:
        return text
    return _UNSAFE.sub(lambda match: "".join(map(_escape, match[0])), text)


def _escape(character: str) -> str:
    code = ord(character)
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"


def json_text(value: object) -> str:
    """A CI log would act on `##[`, which is the same JSON with one character escaped."""
    text = json.dumps(value)
    return re.sub(r"#(?=#(?:vso)?\[)", r"\\u0023", text) if "##" in text else text


def markdown(text: str) -> str:
    plain = printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"[\\`*_\[\]|~$@#!]|:(?=//)|(?<=www)\.", r"\\\g<0>", plain)


def spreadsheet(text: str) -> str:
    """A leading apostrophe stops a cell from being run as a formula."""
    return ("'" if re.match(r"\s*[=+@-]", text) else "") + printable(text)
