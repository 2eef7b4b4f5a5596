"""Find the scheduled jobs that a clock change will skip, double or move."""

from dstlint.api import Simulation, check, simulate
from dstlint.base.errors import InvalidSchedule, UsageError
from dstlint.base.version import __version__

__all__ = ["InvalidSchedule", "Simulation", "UsageError", "__version__", "check", "simulate"]
