"""What a document as a whole says about the schedules in it."""

from typing import NamedTuple

from dstlint.readers.core.values import Expand, no_references
from dstlint.schedulers.clocks import Clock


class Scene(NamedTuple):
    expand: Expand = no_references
    clock: Clock | None = None
    is_job_list: bool = True  # as opposed to a resource of some platform
    is_unseen: bool = False  # its values go into a chart or module that is not in the repository
    cluster: str | None = None  # tells the clusters of one repository apart
    seconds_first: str = ""  # the scheduler presumed for six fields


RESOURCE = Scene(clock=Clock.CLUSTER, is_job_list=False)


INPUTS = RESOURCE._replace(is_unseen=True)
