"""Settings: the defaults, then the settings file, then the caller's options."""

import os
import time
from collections.abc import Iterable, Mapping
from typing import Any

from dstlint.base import limits
from dstlint.base.errors import UsageError, unknown_word
from dstlint.base.paths import real_path
from dstlint.base.source import decode
from dstlint.model.level import Level
from dstlint.settings.values import Settings
from dstlint.times.units import Instant

FILE_NAMES = ("dstlint.toml", "pyproject.toml")
Unsaved = Mapping[str, bytes]  # what an editor holds, by real path


def load_settings(
    asked: Mapping[str, object], folders: Iterable[str], rules: tuple[str, ...], unsaved: Unsaved
) -> Settings:
    """Options that are None count as not given.

    The option `config` names the settings file; else it is the nearest above one of `folders`.
    """
    given = {key: value for key, value in asked.items() if value is not None}
    named = given.pop("config", None)
    file, table = (
        (str(named), _read_table(str(named), unsaved) or {})
        if named
        else _nearest_file(folders, unsaved)
    )
    try:
        stored = _converted(table, rules, os.path.dirname(file or ""))
    except UsageError as error:
        raise UsageError(f"{file}: {error}") from None
    values = {"now": Instant(time.time()), **stored, **_converted(given, rules)}
    if values.get("fail_on") is Level.NOTE:  # what fails the run has to be visible
        values.setdefault("min_level", Level.NOTE)
    return Settings(rules=rules, file=file, **values)


def _nearest_file(
    starts: Iterable[str], unsaved: Unsaved
) -> tuple[str | None, Mapping[str, object]]:
    for folder in starts:
        while True:
            for path in (os.path.join(folder, name) for name in FILE_NAMES):
                if os.path.isfile(path) and (table := _read_table(path, unsaved)) is not None:
                    return os.path.relpath(path), table
            parent = os.path.dirname(folder)
            if parent == folder or os.path.exists(os.path.join(folder, ".git")):
                break
            folder = parent
    return None, {}


def _read_table(path: str, unsaved: Unsaved) -> Mapping[str, object] | None:
    is_shared = os.path.basename(path) == "pyproject.toml"
    try:
        with open(path, "rb") as file:
            text = decode(unsaved.get(real_path(path), file.read(limits.FILE_BYTES)))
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


def _converted(
    table: Mapping[str, object], rules: tuple[str, ...], folder: str = ""
) -> dict[str, Any]:
    """The files that it names are relative to `folder`."""
    if not table:  # most runs, which then need not load the schedulers and zones to check it
        return {}
    from dstlint.settings import kinds
    from dstlint.settings.options import options

    known = {option.name: option for option in options(rules)}
    values = {}
    for key, value in table.items():
        option = known.get(key.replace("_", "-"))
        if option is None:
            raise unknown_word("setting", key, known)
        try:
            converted = option.kind.convert(value)
        except UsageError as error:
            raise UsageError(f"{option.name}: {error}") from None
        is_file = option.kind is kinds.FILE and converted
        values[option.field] = os.path.join(folder, str(converted)) if is_file else converted
    return values
