"""Why a schedule is not checked."""

from enum import Enum
from typing import NamedTuple


class Why(Enum):
    TEMPLATED = "templated"
    COMPUTED = "computed"
    AT_RUN_TIME = "set at run time"
    NO_VALUE = "variable without a value"
    PAST_LIMIT = "past a limit"
    HOST_UNKNOWN = "host zone unknown"
    ZONE_ELSEWHERE = "zone set elsewhere"
    NOT_MODELLED = "not modelled"
    NOT_UNDERSTOOD = "not understood"
    UNREADABLE = "file partly unreadable"


_DECLARE = "declare the zone with `# dstlint: timezone=ZONE` or an [[override]]"
_RENDER = "check the rendered output too, as in `helm template . | dstlint check -`"
STEPS = {  # what would settle each
    Why.TEMPLATED: _RENDER,
    Why.COMPUTED: "check the plan or output too, as in `tofu show -json PLAN | dstlint check -`",
    Why.AT_RUN_TIME: "write it as a literal or constant, or give its variable a default",
    Why.NO_VALUE: "give it a default, or commit the file that sets it",
    Why.PAST_LIMIT: f"undo the cycle, or {_RENDER}",
    Why.HOST_UNKNOWN: "pass --timezone, or add `# dstlint-file: timezone=ZONE`",
    Why.ZONE_ELSEWHERE: f"write the zone beside the schedule, or {_DECLARE}",
    Why.NOT_MODELLED: "write it in a plainer form, or move it away from the hours of a change",
    Why.NOT_UNDERSTOOD: "name the scheduler with `# dstlint: scheduler=NAME`",
    Why.UNREADABLE: "mend the file that is reported as unreadable",
}


class Doubt(NamedTuple):
    why: Why
    detail: str = ""

    def __str__(self) -> str:
        return self.detail or self.why.value


TEMPLATED = Doubt(Why.TEMPLATED)
COMPUTED = Doubt(Why.COMPUTED)
AT_RUN_TIME = Doubt(Why.AT_RUN_TIME)
HOST_UNKNOWN = Doubt(Why.HOST_UNKNOWN)
NO_DEFAULT = Doubt(Why.NO_VALUE, "variable without a default")


# A value is given somewhere that we cannot see. Nothing is broken.
UNSEEN = (
    Why.TEMPLATED,
    Why.COMPUTED,
    Why.AT_RUN_TIME,
    Why.NO_VALUE,
    Why.HOST_UNKNOWN,
    Why.ZONE_ELSEWHERE,
)
