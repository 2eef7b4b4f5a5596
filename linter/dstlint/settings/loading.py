"""Settings: the defaults, then the settings file, then the caller's options."""

import os
import re
import time
from collections.abc import Callable, Mapping
from datetime import date
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from dstlint.base import limits
from dstlint.base.errors import UsageError, unknown_word
from dstlint.base.paths import Project, find_project, is_within, path_matcher, relative
from dstlint.base.source import decode
from dstlint.model.declarations import KEYS, declare, rule_list
from dstlint.model.level import Level
from dstlint.model.schedule import Declaration
from dstlint.rule_names import RULE_NAMES
from dstlint.schedulers.table import scheduler_named
from dstlint.times.units import DAY, Instant, Window, parse_moment, to_instant
from dstlint.times.zones import TZDATA

FORMATS = ("text", "json", "sarif", "github", "gitlab", "junit")
LEVELS = {str(level): level for level in Level}


class Override(NamedTuple):
    paths: re.Pattern[str] | None
    names: tuple[str, ...]
    declaration: Declaration


class Settings(NamedTuple):
    project: Project
    now: Instant
    horizon_days: int = 730
    until: Instant | None = None  # in place of the horizon, for commands that take --to
    timezone: str | None = None
    scheduler: str | None = None
    select: tuple[str, ...] = RULE_NAMES
    ignore: tuple[str, ...] = ()
    min_level: Level = Level.WARNING
    fail_on: Level | None = Level.WARNING
    require_checked: bool = False
    format: str = "text"
    output: str | None = None
    baseline: str | None = None
    diff_base: str | None = None
    exclude: re.Pattern[str] | None = None
    overrides: tuple[Override, ...] = ()

    @property
    def window(self) -> Window:
        return Window(self.now, self.until or self.now + self.horizon_days * DAY)

    def runs_rule(self, rule: str) -> bool:
        return rule in self.select and rule not in self.ignore

    def excludes(self, path: str) -> bool:
        return bool(self.exclude and self.exclude.match(self.project.from_settings(path)))

    def declaration_for(self, path: str, name: str | None) -> Declaration:
        declaration = Declaration()
        for paths, names, declared in self.overrides:
            if paths and not paths.match(self.project.from_settings(path)):
                continue
            if not names or (name is not None and any(fnmatchcase(name, n) for n in names)):
                declaration = declaration.then(declared)
        return declaration


def load_settings(options: Mapping[str, object], folder: str = ".") -> Settings:
    """Options that are None count as not given.

    The option `config` names the settings file; else it is looked for from `folder` upward.
    """
    given = {key: value for key, value in options.items() if value is not None}
    named = given.pop("config", None)
    file, table = (str(named), _read_table(str(named)) or {}) if named else _nearest_file(folder)
    try:
        stored = _converted(table)
    except UsageError as error:
        raise UsageError(f"{file}: {error}") from None
    for key in ("baseline", "output"):
        if file and stored.get(key):
            stored[key] = os.path.join(os.path.dirname(file), stored[key])
    values = {"now": int(time.time()), **stored, **_converted(given)}
    if values.get("fail_on") is Level.NOTE:  # what fails the run has to be visible
        values.setdefault("min_level", Level.NOTE)
    values["overrides"] = values.pop("override", ())
    home = os.path.dirname(file or "") or "."
    if named and not is_within(relative(".", home), "."):  # kept apart from what it is for
        home = "."
    return Settings(project=find_project(home), **values)


def _nearest_file(start: str) -> tuple[str | None, Mapping[str, object]]:
    folder = os.path.abspath(start)
    while True:
        for name in ("dstlint.toml", "pyproject.toml"):
            path = os.path.join(folder, name)
            if os.path.isfile(path) and (table := _read_table(path)) is not None:
                return os.path.relpath(path), table
        parent = os.path.dirname(folder)
        if parent == folder or os.path.exists(os.path.join(folder, ".git")):
            return None, {}
        folder = parent


def _read_table(path: str) -> Mapping[str, object] | None:
    is_shared = os.path.basename(path) == "pyproject.toml"
    try:
        with open(path, "rb") as file:
            text = decode(file.read(limits.FILE_BYTES))
        if is_shared and "dstlint" not in text:
            return None
        import tomllib

        table: Any = tomllib.loads(text)
        if is_shared:
            table = table.get("tool", {}).get("dstlint")
        return None if table is None else dict(table)
    except (OSError, ValueError, TypeError, AttributeError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UsageError(f"{os.path.relpath(path)}: cannot read the settings: {cause}") from None


def _converted(table: Mapping[str, object]) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        name = key.replace("_", "-")
        if name not in CONVERTERS:
            raise unknown_word("setting", key, CONVERTERS)
        try:
            values[name.replace("-", "_")] = CONVERTERS[name](value)
        except UsageError as error:
            raise UsageError(f"{name}: {error}") from None
    return values


def _text(value: object) -> str:
    if isinstance(value, os.PathLike):
        return str(value)
    if not isinstance(value, str):
        raise UsageError("must be a string")
    return value


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(_text, value)) if isinstance(value, list | tuple) else (_text(value),)


def _rules(value: object) -> tuple[str, ...]:
    return tuple(rule_list(",".join(_texts(value)).split(",")))


def _selection(value: object) -> tuple[str, ...]:
    if not _rules(value):
        raise UsageError("must name at least one rule")
    return _rules(value)


def _choice(choices: Mapping[str, object]) -> Callable[[object], object]:
    def convert(value: object) -> object:
        if _text(value).lower() not in choices:
            raise unknown_word("value", _text(value), choices)
        return choices[_text(value).lower()]

    return convert


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise UsageError("must be true or false")
    return value


def _instant(value: object) -> Instant:
    moment = parse_moment(value.isoformat() if isinstance(value, date) else _text(value))
    if moment is None:
        raise UsageError(f'"{value}" is not a date such as 2027-03-01, from 1970 to 2200')
    return to_instant(moment)


def _days(value: object) -> int:
    if type(value) is not int or not 1 <= value <= limits.HORIZON_DAYS:
        raise UsageError(f"must be a whole number from 1 to {limits.HORIZON_DAYS}")
    return value


def _overrides(value: object) -> tuple[Override, ...]:
    if not isinstance(value, list) or not all(isinstance(table, dict) for table in value):
        raise UsageError("must be written as [[override]] tables")
    return tuple(map(_override, value))


def _override(table: dict[str, object]) -> Override:
    declaration = Declaration()
    for key, value in table.items():
        if key in KEYS:
            declaration = declaration.then(declare(key, ",".join(_texts(value))))
        elif key not in ("paths", "names"):
            raise unknown_word("key", key, ("paths", "names", *KEYS))
    paths = path_matcher(_texts(table.get("paths", ())))
    return Override(paths, _texts(table.get("names", ())), declaration)


CONVERTERS: dict[str, Callable[[object], object]] = {
    "timezone": lambda value: TZDATA.require(_text(value)).name,
    "scheduler": lambda value: scheduler_named(_text(value)).name,
    "now": _instant,
    "horizon-days": _days,
    "select": _selection,
    "ignore": _rules,
    "min-level": _choice(LEVELS),
    "fail-on": _choice({**LEVELS, "never": None}),
    "require-checked": _flag,
    "format": _choice({name: name for name in FORMATS}),
    "output": _text,
    "baseline": _text,
    "diff-base": _text,
    "exclude": lambda value: path_matcher(_texts(value)),
    "override": _overrides,
}
