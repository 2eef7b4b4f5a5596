"""Find the scheduled jobs that a clock change will skip, double or move."""

from dstlint.api import Simulation, check, simulate
from dstlint.base.errors import InvalidSchedule, UsageError

__version__ = "0.1.0"
__all__ = ["InvalidSchedule", "Simulation", "UsageError", "check", "simulate"]
