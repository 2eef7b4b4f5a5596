"""Times as the inquiry commands write them: local with its offset, beside the UTC instant."""

from dstlint.schedulers.traits import Outcome, Slot
from dstlint.times.showing import (
    iso_instant,
    iso_local,
    show_clock,
    show_date,
    show_duration,
    show_local,
    show_run,
)
from dstlint.times.units import Instant
from dstlint.times.zones import Transition, Zone


def moment_entry(instant: Instant | None, zone: Zone) -> dict[str, str | None]:
    if instant is None:
        return {"local": None, "instant": None}
    return {"local": iso_local(instant, zone.offset_at(instant)), "instant": iso_instant(instant)}


def show_moment(instant: Instant, zone: Zone) -> str:
    offset = zone.offset_at(instant)
    return (
        f"{show_date(zone.wall_at(instant))} {show_local(instant, offset)} ({iso_instant(instant)})"
    )


def show_drift(transition: Transition) -> str:
    """How a steady clock's runs move on the clock that changes."""
    return f"{show_duration(transition.length)} {'later' if transition.is_gap else 'earlier'}"


def show_change(transition: Transition) -> str:
    at, before, after = transition
    way = "forward" if transition.is_gap else "back"
    return (
        f"{show_date(transition.span[0])}: clocks go {way} {show_duration(transition.length)},"
        f" {show_local(at, before)} to {show_run(at, after)}"
    )


def change_entry(transition: Transition) -> dict[str, object]:
    at, before, after = transition
    return {
        "kind": "gap" if transition.is_gap else "overlap",
        "instant": iso_instant(at),
        "before": iso_local(at, before),
        "after": iso_local(at, after),
    }


def show_slot(slot: Slot, zone: Zone) -> str:
    """`02:30 moved: 03:00 UTC-4 (07:00Z)`."""
    runs = " and ".join(show_run(run, zone.offset_at(run)) for run in slot.instants)
    if slot.outcome is Outcome.DRIFTED:
        return f"{show_date(zone.wall_at(slot.instants[0]))} {runs}, was {show_clock(slot.wall)}"
    date = f"{show_date(slot.wall)} " if slot.outcome in (Outcome.EXTRA, Outcome.LOST) else ""
    return f"{date}{show_clock(slot.wall)} {slot.outcome}" + (f": {runs}" if runs else "")
