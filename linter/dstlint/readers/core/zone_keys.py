"""Telling a zone from the other values of a mapping."""

import re
from collections.abc import Iterator
from functools import lru_cache

from dstlint.base import lazy
from dstlint.documents.nodes import TRUTH_WORDS, Node, descendants
from dstlint.expressions.shapes import looks_like_zone
from dstlint.times.names import zone_names

_ZONE_KEY = lazy.regex(r"time[_ -]?zone(?:[_-]?(?:id|name))?$|(?:^|[_.:-])tz$", re.I)
_OWN_ZONE_KEY = lazy.regex(
    r":?(?:(?:cron|schedule|job)[_-]?)?(?:time[_ -]?zone(?:_?id)?|tz|zone)", re.I
)


@lru_cache(maxsize=4096)
def is_zone_key(key: str) -> bool:
    return _ZONE_KEY.search(key) is not None


def names_zone(node: Node) -> bool:
    """Names such as Japan or GB count only under a key that says zone."""
    text = node.text or ""
    return text in zone_names() and (
        "/" in text or text == "UTC" or is_zone_key(node.key) or "zone" in node.key.lower()
    )


def zone_in(mapping: Node) -> Node | None:
    """The field that holds the mapping's zone, even a misspelt or templated one."""
    candidates = [
        node
        for node in mapping.fields.values()
        if (node.text or node.tag)
        and (
            names_zone(node)
            or (is_zone_key(node.key) and (node.text or "").lower() not in ("true", "false"))
            or (node.key == "zone" and looks_like_zone(node.text or ""))
        )
    ]
    own = (node for node in candidates if _OWN_ZONE_KEY.fullmatch(node.key))
    return next(own, candidates[0] if candidates else None)


def zone_settings(root: Node) -> Iterator[Node]:
    """At any depth. `TZ` is left out, since it is for a container's processes."""
    for node in descendants(root):
        if (
            node.text
            and "zone" in node.key.lower()
            and is_zone_key(node.key)
            and node.text not in TRUTH_WORDS
        ):
            yield node
