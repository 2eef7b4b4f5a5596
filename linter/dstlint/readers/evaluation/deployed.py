"""One deployment of a module, in Terraform or Bicep."""

from typing import Generic, NamedTuple, TypeVar

from dstlint.base.source import Span
from dstlint.model.schedule import Schedule

ModuleNames = TypeVar("ModuleNames")


class Deployed(NamedTuple, Generic[ModuleNames]):
    scope: ModuleNames
    address: tuple[str, ...]
    route: tuple[Span, ...]
    exists: bool = True

    def instance_of(self, schedule: Schedule, name: str, *, exists: bool) -> Schedule:
        return schedule._replace(
            enabled=schedule.enabled and self.exists and exists,
            instance=name,
            route=(*schedule.route, *self.route),
        )
