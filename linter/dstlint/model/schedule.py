"""What readers hand on: schedules as they are written, and flaws in the files that hold them."""

from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from dstlint.base.source import Source, Span
from dstlint.model.doubts import Doubt
from dstlint.schedulers.clocks import Clock
from dstlint.times.units import Instant

if TYPE_CHECKING:
    from dstlint.expressions.patterns import Days


class Mentions(NamedTuple):
    """How the uses of a definition are found: it serves one job alone if `due` are found."""

    pattern: str
    paths: tuple[str, ...] | frozenset[str]  # a set for many, since it keeps its hash
    due: int = 1


def shared_by_any(path: str) -> Mentions:
    """For a definition whose uses cannot be counted."""
    return Mentions(r"\A", (path,), due=0)


class InputKind(Enum):
    ENVIRONMENT = auto()
    INTERPOLATED = auto()  # by Compose or a shell, before a container has an environment
    TERRAFORM = auto()  # a root module's variable
    PARAMETER = auto()  # of a template


class Input(NamedTuple):
    """The name under which whoever deploys a job can replace a default."""

    kind: InputKind
    name: str


class Value(NamedTuple):
    """A setting, with known references filled in."""

    text: str | None
    span: Span  # where the job states it
    doubt: Doubt | None = None  # why there is no text
    # Where the text stands literally, and so can be edited: one span, or one for each field.
    literal: tuple[Span | None, ...] = ()
    origins: tuple[Span, ...] = ()  # the definitions that it was resolved through
    descriptions: tuple[str, ...] = ()  # of those definitions
    mentions: tuple[Mentions, ...] = ()  # of those definitions
    inputs: tuple[Input, ...] = ()  # whose defaults it rests on


class StrayZone(NamedTuple):
    """A zone that is written where the scheduler does not look."""

    value: Value
    kind: Literal["TZ", "CRON_TZ", "key", "container", "image", "code"]
    key: str = ""  # or the image; in code, why it is not read


class ZoneSlot(NamedTuple):
    """Where a zone would go: under `key`, after a sibling entry or in place of a blank one."""

    key: str
    sibling: Span | None = None
    blank: Span | None = None


class Declaration(NamedTuple):
    """What the author says about a job, in a directive, an override or the job's own keys."""

    gap: str | None = None
    overlap: str | None = None
    intent: str | None = None
    timezone: str | None = None
    scheduler: str | None = None
    reason: str | None = None
    concurrency: str | None = None
    ignore: tuple[tuple[str, Span | None], ...] = ()  # each rule, and the directive naming it

    def then(self, nearer: "Declaration") -> "Declaration":
        """Both declarations, with the nearer one winning."""
        merged = {key: value for key, value in nearer._asdict().items() if value}
        return self._replace(**{**merged, "ignore": self.ignore + nearer.ignore})


class Retarget(Enum):
    """Who may name another scheduler for a schedule."""

    NOBODY = auto()
    DECLARATION = auto()
    OPTION = auto()  # --scheduler too


class Concurrency(NamedTuple):
    """A platform setting that stops runs from piling up, and that this job leaves unset."""

    setting: str
    deadline: int | None = None  # seconds after which a run is ended anyway


class Guard(NamedTuple):
    """A condition that holds a run back if the one before was too recent."""

    seconds: int | None  # None where the condition is not understood
    others: tuple[str, ...]  # the job's other expressions, whose runs count too


class Runner(NamedTuple):
    """What runs a schedule."""

    scheduler: str
    retarget: Retarget = Retarget.NOBODY
    presumed: tuple[str, ...] = ()  # set where `scheduler` is a guess: all that it stands for
    clock: Clock | None = None  # in place of the scheduler's default
    is_unseen: bool = False  # the value goes into a chart or module that is not in the repository
    assumption: str = ""  # about its version
    version_at: Span | None = None
    default_zone: str = ""  # the platform's own, where that is not UTC
    shares_zone: bool = False  # the zone that the job states is its application's own


def presumed_daemons(*, needs_cronie: bool) -> tuple[str, ...]:
    """For a crontab whose daemon nobody has named."""
    return ("cronie",) if needs_cronie else ("debian-cron", "cronie")


class Crontab(NamedTuple):
    """The schedule is a line of one, so its `zone` is from CRON_TZ."""

    sets_cron_tz: bool = False  # anywhere in the file


class Placement(NamedTuple):
    """How a schedule stands in its file."""

    entry: Span | None = None  # the expression with its key
    extent: Span | None = None  # the whole job
    comments: tuple[Span, ...] = ()  # the places for its directives, nearest last
    policies: tuple[Value, ...] = ()  # its `dstlint/policy` annotations
    zone_slot: ZoneSlot | None = None
    is_anchored: bool = False  # a YAML anchor shows its text to other places too


class Key(NamedTuple):
    path: str
    offset: int
    instance: str


class Flaw(NamedTuple):
    """Something wrong with a file, as opposed to one of its schedules."""

    kind: Literal["unreadable", "skipped", "directive", "idle-directive", "refused", "odd"]
    span: Span
    cause: str
    remedy: str = ""
    is_assumed: bool = False

    @property
    def leaves_unread(self) -> bool:
        return self.kind in ("unreadable", "skipped")


class Schedule(NamedTuple):
    """One deployed job. One expression in a file can be many."""

    name: str
    runner: Runner
    expression: Value
    zone: Value | None = None
    enabled: bool = True
    long_name: str = ""  # where `name`, which baselines store, is cut short
    instance: str = ""  # the overlay, call, key or values file that tells it from others
    premise: str = ""  # on which this instance exists
    defined_at: Span | None = None  # its template or base, if an instance sets its time elsewhere
    route: tuple[Span, ...] = ()  # the layers and calls that deploy it, innermost first
    is_loose: bool = False  # it stands only if no other schedule turns out to use its value
    placement: Placement = Placement()
    crontab: Crontab | None = None
    command: Span | None = None  # of a crontab line, where it is written as cron will see it
    flaws: tuple[Flaw, ...] = ()  # of the crontab or object around it
    host_zone: Value | None = None  # where the repository shows it
    rival_zone: Value | None = None  # one that the cluster may put in place of its own
    days: "Days | None" = None  # where they are set apart from a time of day
    is_interval: bool = False  # of a library that takes a number; the expression is `every 90m`
    minutes_allowed: frozenset[int] | None = None  # of the day, where a filter holds it to them
    has_random_minute: bool = False  # picked when it is installed; the expression has H for it
    days_later: int = 0  # than the expression says
    start: Instant | None = None
    end: Instant | None = None
    doubt: Doubt | None = None  # why it cannot be judged, whatever its values
    zone_refusal: str = ""  # why the platform refuses any zone here
    stray_zones: tuple[StrayZone, ...] = ()
    unset_concurrency: Concurrency | None = None
    guard: Guard | None = None
    picks_by_schedule: bool = False  # the job tests which of its expressions fired
    prose: tuple[str, ...] = ()  # comments and descriptions
    declared: Declaration = Declaration()

    @property
    def key(self) -> Key:
        span = self.expression.span
        return Key(span.source.path, span.start, self.instance)

    @property
    def written(self) -> Span:
        return self.defined_at or self.expression.span

    @property
    def origins(self) -> list[Span]:
        """The other places that it was resolved through."""
        values = filter(None, (self.zone, self.host_zone, self.rival_zone))
        spans = [
            self.written,
            *self.route,
            *filter(None, [self.runner.version_at]),
            *self.expression.origins,
            *(span for value in values for span in (value.span, *value.origins)),
        ]
        own = self.expression.span
        beside = (self.zone and self.zone.span.source is own.source) and self.zone.span
        return [s for s in dict.fromkeys(spans) if s != beside and s.ending != own.ending]

    @property
    def paths(self) -> set[str]:
        """Every file that it depends on."""
        return {self.expression.span.path, *(span.path for span in self.origins)}

    def with_placement(self, **changes: Any) -> "Schedule":
        return self._replace(placement=self.placement._replace(**changes))

    def with_runner(self, **changes: Any) -> "Schedule":
        return self._replace(runner=self.runner._replace(**changes))


class Reading(NamedTuple):
    source: Source
    schedules: list[Schedule]
    flaws: list[Flaw]
