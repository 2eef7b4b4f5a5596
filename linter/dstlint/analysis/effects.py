"""What a night means for a job: whether it is a fault, and whether its author accepts it."""

from dstlint.analysis.disturbance import COLLATERAL, is_fault
from dstlint.analysis.job import Job
from dstlint.schedulers.traits import Night, Outcome

_POLICIES = {
    Outcome.MOVED: "move",
    Outcome.MERGED: "move",
    Outcome.SKIPPED: "skip",
    Outcome.FIRST: "first",
    Outcome.SECOND: "second",
    Outcome.DOUBLED: "both",
}


COSTLY = frozenset({*COLLATERAL, Outcome.SKIPPED, Outcome.MERGED, Outcome.DOUBLED})


def kind_of(night: Night) -> str:
    return "gap" if night.transition.is_gap else "overlap"


def policy_of(night: Night) -> str | None:
    """The declaration that describes this night; None where its outcome is not known."""
    policy = next(
        (_POLICIES[slot.outcome] for slot in night.slots if slot.outcome in _POLICIES), None
    )
    only_loses = night.transition.is_gap and {slot.outcome for slot in night.slots} == {
        Outcome.LOST
    }
    return ("skip" if only_loses else policy) if night.certain else None


def is_declarable(night: Night) -> bool:
    """No policy describes a stopped timer, a run on the wrong day, or a loss to an overlap."""
    beyond = COLLATERAL[:2] if night.transition.is_gap else COLLATERAL
    return not any(slot.outcome in beyond for slot in night.slots)


def is_accepted(job: Job, night: Night) -> bool:
    declared = getattr(job.schedule.declared, kind_of(night))
    return bool(declared) and is_declarable(night) and policy_of(night) in (None, declared)


def harmful_nights(job: Job) -> list[Night]:
    """Those on which a run is lost, doubled or not known to be safe, and that nobody accepts."""
    return [
        night
        for night in job.nights
        if is_fault(job.calendar, night)
        and not is_accepted(job, night)
        and (not night.certain or any(slot.outcome in COSTLY for slot in night.slots))
    ]
