"""Writing a result to the place that `--output` names."""

import os
import re
from collections.abc import Iterable

from dstlint.base import lazy
from dstlint.base.errors import UsageError
from dstlint.engine.findings import Report
from dstlint.files.replacing import replace_files

# The start or the closing words of each format that may get a name which dstlint scans.
_OWN_OUTPUT = lazy.regex(
    r'\A\s*\Z|\A\[\]\s*\Z|\ABEGIN:VCALENDAR|\A--- a/|\A\[\{"description":'
    r' .*"check_name"|\A\{"\$schema": .*"dstlint"'
    r'|\A\{\n  "version": 1,\n  "(?:tzdata|findings)"|tzdata(?:" value=")? ?20[0-9]{2}[a-z]'
)


def refuse_input(path: str, scanned: Report) -> None:
    if _descriptor_of(path) is None and os.path.isfile(path) and _is_input(path, scanned):
        raise UsageError(f"{path}: dstlint reads this file, and will not write over it")


def write_output(path: str, data: bytes, scanned: Iterable[Report]) -> None:
    for report in scanned:
        refuse_input(path, report)
    try:
        if (descriptor := _descriptor_of(path)) is not None:
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif os.path.exists(path) and not os.path.isfile(path):  # /dev/null must stay a device
            with open(path, "wb") as stream:
                stream.write(data)
        else:
            replace_files({path: data})
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"{path}: cannot write: {error.strerror}") from None


def _descriptor_of(path: str) -> int | None:
    """Opening /dev/stdout afresh would start the file behind a redirect again."""
    named = re.fullmatch(r"/dev/std(out|err)|/(?:dev|proc/self)/fd/([0-9]{1,4})", path)
    if named is None:
        return None
    return int(named[2]) if named[2] else 1 if named[1] == "out" else 2


def _is_input(given: str, report: Report) -> bool:
    """An earlier result may be replaced, even one that a search reads because of its name."""
    workspace, root = report.workspace, report.root
    paths = {root.path_of(given), root.path_of(os.path.realpath(given))}
    used = {path for job in report.schedules for path in job.schedule.paths}
    if (report.settings.file and root.path_of(report.settings.file) in paths) or paths & used:
        return True
    sources = filter(None, map(workspace.source, paths.intersection(report.files)))
    return any(not _OWN_OUTPUT.search(source.text) for source in sources)
