"""Where a file's blocks are deployed. They all come by the same calls, which are evaluated once."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dstlint.readers.core.context import Context
from dstlint.readers.evaluation.deployed import Deployed
from dstlint.readers.evaluation.worlds import Decisions, World
from dstlint.readers.platforms.terraform.deployments import Chain, deployed
from dstlint.readers.platforms.terraform.scopes import ModuleScope

_MOST_KEPT = 1000


class _Evaluated(NamedTuple):
    places: list[Deployed[ModuleScope]]
    decided: Decisions  # on the way there
    budget: int  # that was left then


class Places:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._kept: dict[Chain, list[_Evaluated]] = defaultdict(list)

    @contextmanager
    def of(self, chain: Chain, world: World) -> Iterator[list[Deployed[ModuleScope]]]:
        """Their scopes remember values, so they serve again only if nothing more was decided."""
        evaluated = self._taken(chain, world)
        hcl = evaluated.places[0].scope.hcl
        hcl.world, hcl.budget = world, evaluated.budget
        yield evaluated.places
        is_sound = world.decided == evaluated.decided and hcl.budget >= 0 and not chain.unit
        if is_sound and world.decides and len(self._kept) <= _MOST_KEPT:
            self._kept[chain].append(evaluated)

    def _taken(self, chain: Chain, world: World) -> _Evaluated:
        kept = self._kept.get(chain, [])
        for number, evaluated in enumerate(kept):
            if world.adopts(evaluated.decided):
                return kept.pop(number)
        places = deployed(self._context, chain, world)
        return _Evaluated(places, dict(world.decided), places[0].scope.hcl.budget)
