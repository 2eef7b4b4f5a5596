"""The settings of one run."""

from collections.abc import Callable
from typing import NamedTuple

from dstlint.model.level import Level
from dstlint.settings.overrides import Overrides
from dstlint.times.units import DAY, Instant, Window


class Settings(NamedTuple):
    now: Instant
    rules: tuple[str, ...] = ()  # all that exist
    file: str | None = None
    until: Instant | None = None  # in place of the horizon, for commands that take --to
    # One field for each row of `options`.
    timezone: str | None = None
    scheduler: str | None = None
    horizon_days: int = 730
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    min_level: Level = Level.WARNING
    fail_on: Level | None = Level.WARNING
    require_checked: bool = False
    format: str = "text"
    output: str | None = None
    baseline: str | None = None
    diff_base: str | None = None
    exclude: Callable[[str], bool] | None = None
    override: Overrides = Overrides()

    @property
    def window(self) -> Window:
        end = self.now + self.horizon_days * DAY if self.until is None else self.until
        return Window(self.now, end)

    def runs_rule(self, rule: str) -> bool:
        return (self.select is None or rule in self.select) and rule not in self.ignore
