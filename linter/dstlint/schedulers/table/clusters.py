"""The schedulers of Kubernetes and Nomad clusters."""

from dstlint.expressions import dialects, grammars
from dstlint.schedulers import robfig
from dstlint.schedulers.clocks import Clock
from dstlint.schedulers.table.rows import ZONE_FIRST, documented, recorded
from dstlint.schedulers.traits import Gap, Holds, Overlap, Search, ZoneNames
from dstlint.times.units import DAY

_KUBERNETES = recorded(
    "kubernetes", "Kubernetes", grammars.robfig, Gap.SKIP, Overlap.BOTH, "robfig/cron 3.0.1"
)._replace(
    clock=Clock.CLUSTER,
    inline_zone=ZONE_FIRST._replace(join=None, is_refused=True),
    zone_names=ZoneNames.GO,
    search=Search(robfig.night, robfig.REACH),
)

ROWS = (
    _KUBERNETES._replace(zone_names=ZoneNames.EXACT),
    _KUBERNETES._replace(name="argo", title="Argo"),
    _KUBERNETES._replace(name="velero", title="Velero", inline_zone=ZONE_FIRST),
    documented(
        "keda", "KEDA", grammars.of(dialects.Keda), Gap.SKIP, Overlap.BOTH, "KEDA's cron scaler"
    )._replace(clock=Clock.UNKNOWN, zone_names=ZoneNames.GO, holds=Holds.EDGES),
    documented(
        "nomad",
        "Nomad",
        grammars.of(dialects.Cronexpr),
        Gap.SKIP,
        Overlap.BOTH,
        "Nomad job specification, periodic block",
    )._replace(
        zone_names=ZoneNames.GO,
        strays=lambda transition: transition.span[0] % DAY == 0 and transition.is_gap,
    ),
)
