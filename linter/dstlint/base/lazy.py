"""Regular expressions that are compiled, and functions that are imported, on first use.

All of dstlint's take longer than a whole hook run on one file, which needs only a few.
"""

import re
from functools import cached_property
from importlib import import_module
from typing import Any, AnyStr, cast


class _Pattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self._arguments: tuple[Any, int] = (pattern, flags)

    def __getattr__(self, name: str) -> object:
        method = getattr(re.compile(*self._arguments), name)
        setattr(self, name, method)
        return method


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    return cast("re.Pattern[AnyStr]", _Pattern(pattern, flags))


class Function:
    """Stands for `package.module:function`."""

    def __init__(self, name: str) -> None:
        self._module, self._name = name.split(":")

    @cached_property
    def target(self) -> Any:
        return getattr(import_module(self._module), self._name)

    def __call__(self, *arguments: object) -> Any:
        return self.target(*arguments)
