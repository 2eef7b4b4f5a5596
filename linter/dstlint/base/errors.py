"""The failures that dstlint expects. Any other exception is a bug."""

from collections.abc import Iterable


class UsageError(ValueError):
    """The run cannot go ahead as asked: exit status 2."""


class InvalidSchedule(ValueError):
    """The scheduler refuses this expression."""


class PlainlyInvalid(InvalidSchedule):
    """It breaks a rule that every vendor states: the number of fields, or a field's range."""


class NotModelled(Exception):
    """The scheduler may accept this expression, but when it then runs is not known."""


class Unreadable(Exception):
    """A file cannot be opened, or passes a limit."""


class NotFollowed(Unreadable):
    """A symbolic link points at nothing, or outside what is being checked."""


def unknown_word(kind: str, word: str, known: Iterable[str]) -> UsageError:
    from difflib import get_close_matches

    choices = list(known)
    nearest = get_close_matches(word[:100].lower(), choices, n=1)
    hint = f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(choices)}"
    return UsageError(f'unknown {kind} "{word}"; {hint}')
