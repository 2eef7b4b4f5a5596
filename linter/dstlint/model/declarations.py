"""The words of a declaration: `gap=skip overlap=both reason="..."`."""

from collections.abc import Iterable, Sequence

from dstlint.base import lazy
from dstlint.base.errors import UsageError, unknown_word
from dstlint.base.source import Span
from dstlint.model.schedule import Declaration
from dstlint.schedulers.table import scheduler_named
from dstlint.times.zones import TZDATA

KEYS = ("gap", "overlap", "intent", "timezone", "scheduler", "ignore", "reason")
CHOICES = {"gap": ("skip", "move"), "overlap": ("first", "second", "both")}
_WORD = lazy.regex(
    r"""([\w-]+) *= *(?:"([^"]*)"|'([^']*)'|\u201c([^\u201d]*)\u201d|((?:[^\s,]"""
    r"""|, *(?![\w-]+ *=))*))|[^\s,]+"""
)


def rule_list(names: Iterable[str], known: Sequence[str]) -> list[str]:
    rules = [name.strip().lower() for name in names if name.strip()]
    for rule in rules:
        if rule not in known:
            raise unknown_word("rule", rule, known)
    return rules


def declare(key: str, value: str, rules: Sequence[str], where: Span | None = None) -> Declaration:
    """One key's declaration. Raises UsageError where the key or the value is misspelt."""
    if key not in KEYS:
        raise unknown_word("key", key, KEYS)
    if not value:
        raise UsageError(f"{key} needs a value")
    if key == "ignore":
        named = rule_list(value.split(","), rules)
        return Declaration(ignore=tuple((rule, where) for rule in named))
    if key in CHOICES:
        if value.lower() not in CHOICES[key]:
            raise unknown_word(f"{key} policy", value, CHOICES[key])
        value = value.lower()
    elif key == "timezone":
        value = TZDATA.require(value).name
    elif key == "scheduler":
        value = scheduler_named(value).name
    elif key == "intent":
        value = _intent(value)
    return Declaration(**{key: value})  # type: ignore[arg-type]


def parse_words(text: str, rules: Sequence[str], where: Span) -> tuple[Declaration, list[str]]:
    """What the words declare, and what is wrong with the rest of them."""
    declaration, problems = Declaration(), []
    for match in _WORD.finditer(text):
        if match[0].startswith("#"):
            break
        try:
            if match[1] is None:
                raise UsageError(f'"{match[0]}" is not of the form key=value')
            value = next(group for group in match.groups()[1:] if group is not None)
            declared = declare(match[1].lower(), value.strip(" ,"), rules, where)
            declaration = declaration.then(declared)
        except UsageError as error:
            problems.append(str(error))
    return declaration, problems if text.strip() else ["it declares nothing"]


def _intent(value: str) -> str:
    if value.lower() in ("elapsed", "local"):
        return value.lower()
    from dstlint.prose.statements import statements_in

    if not any(statement.places for statement in statements_in(value)):
        raise UsageError(
            f'intent "{value}" must be elapsed, local, or a time and place such as'
            ' "09:00 Europe/London"'
        )
    return value
