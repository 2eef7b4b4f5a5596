"""Whose clock a scheduler follows. Readers need this much without loading the schedulers."""

from enum import Enum


class Clock(Enum):
    """For a schedule that states no zone."""

    HOST = "host"
    CLUSTER = "UTC (assumed)"
    UTC = "UTC"
    UNKNOWN = "not known"
