"""Renovate's settings and presets. Its schedules are windows in which it may work."""

import re

from dstlint.documents.nodes import Node, Trail, descendants, trail_of
from dstlint.model.schedule import Runner, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.surroundings import placed
from dstlint.readers.core.values import no_references, resolve
from dstlint.schedulers.clocks import Clock

_FILE = r"(?:^|/)\.?renovate(?:rc)?(?:\.json[5c]?)?$|(?:^|/)\.?renovate/[^/]+\.json[5c]?$"
_OWN_KEYS = frozenset({"packageRules", "lockFileMaintenance", "prHourlyLimit", "customManagers"})
_OWN_PRESET = r"(?:config|group|schedule|helpers)?:\w|(?:github|gitlab|local)>"
_KEYS = ("schedule", "automergeSchedule")


def read(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    root = top[0].fields.get("renovate", top[0]) if top[0].source.is_json else top[0]
    presets = root.fields["extends"].items if "extends" in root.fields else ()
    is_own = (
        re.search(_FILE, root.source.path)
        or "renovate" in root.text_at("$schema")
        or not _OWN_KEYS.isdisjoint(root.fields)
        or any(re.match(_OWN_PRESET, preset.text or "") for preset in presets)
    )
    if not is_own:
        return None
    # A preset from elsewhere may set the zone.
    is_open = any(re.search(r"[>/]|^:timezone", preset.text or "") for preset in presets)
    runner = Runner("renovate", clock=Clock.CLUSTER if is_open else None, is_unseen=is_open)
    windows = (
        window
        for node in descendants(root)
        if node.key in _KEYS
        for window in node.items or (node,)
        if window.text and window.text != "at any time"
    )
    return [job for window in windows if (job := _window(runner, window, root))]


def _window(runner: Runner, node: Node, root: Node) -> Schedule | None:
    trail, expression = trail_of(node), resolve(node, no_references)
    zones = (holder.fields.get("timezone") for holder in reversed(trail))
    zone = next((resolve(zone, no_references) for zone in zones if zone and zone.text), None)
    schedule = expression and Schedule("", runner, expression, zone)
    return schedule and placed(schedule, trail, len(trail) - (2 if node.key else 3))
