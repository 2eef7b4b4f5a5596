"""Find the scheduled jobs that a clock change will skip, double or move."""

from typing import TYPE_CHECKING

from dstlint.base.errors import InvalidSchedule, UsageError
from dstlint.base.version import __version__

if TYPE_CHECKING:
    from dstlint.api import Simulation, check, simulate

__all__ = ["InvalidSchedule", "Simulation", "UsageError", "__version__", "check", "simulate"]


def __getattr__(name: str) -> object:
    """The command line does not need the Python interface."""
    if name not in __all__:
        raise AttributeError(f"module 'dstlint' has no attribute {name!r}")
    from dstlint import api

    return getattr(api, name)
