"""From files to what their readers find in them."""

from collections.abc import Callable, Iterable, Iterator

from dstlint.base.errors import NotFollowed, Unreadable
from dstlint.base.source import Source, as_utf8
from dstlint.engine import sharing
from dstlint.engine.workspace import Workspace
from dstlint.files.disk import Disk
from dstlint.model.schedule import Flaw, Reading
from dstlint.readers.core.reader import Reader

Progress = Callable[[list[str]], Iterable[str]]


def users_of(workspace: Workspace, paths: Iterable[str]) -> set[str]:
    """The files whose jobs may depend on these."""
    # The files of one module or chart get the very same list.
    lists = {
        id(users): users
        for path in paths
        for reader in workspace.readers_for(path)
        if reader.users and (users := reader.users(workspace, path))
    }
    return set(workspace.candidates_among(set().union(*lists.values())))


def readings(
    workspace: Workspace, paths: Iterable[str], *, sieves: bool = True, progress: Progress = iter
) -> Iterator[Reading]:
    ordered = sorted(paths)

    def read(path: str) -> Reading | None:
        return workspace.derived(_read, path, sieves)

    # Only the disk can be read by several processes at once.
    is_shared = isinstance(workspace.tree, Disk) and sharing.helper_count(len(ordered))
    results = (
        sharing.shared_out(workspace, ordered, read)
        if is_shared
        else ((p, read(p)) for p in ordered)
    )
    found = dict(result for result, _ in zip(results, progress(ordered), strict=True))
    return filter(None, map(found.get, ordered))


def _reader_of(workspace: Workspace, path: str) -> Reader | None:
    for reader in workspace.readers_for(path):
        if reader.read and (reader.claims is None or reader.claims(workspace, path)):
            return reader
    return None


def _read(workspace: Workspace, path: str, sieves: bool) -> Reading | None:
    """None where the file is gone or plainly holds no schedule."""
    reader = _reader_of(workspace, path)
    if reader is None or reader.read is None:
        return None
    try:
        data = workspace.read(path)
        is_likely = reader.sieve(path, as_utf8(data))
        if sieves and not is_likely:
            return None
        source = workspace.opened(path, data)
        if "\n" not in source.text and "\r" in source.text.rstrip() and not source.is_json:
            raise Unreadable("its lines end with a bare carriage return; save it with LF line ends")
        reading = reader.read(workspace, source)
    except FileNotFoundError:
        return None
    except Unreadable as error:
        source = Source(path, b"", workspace.root.label(path))
        is_doubtful = isinstance(error, NotFollowed) or not reader.is_sure(path)
        flaw = Flaw("skipped" if is_doubtful else "unreadable", source.top, str(error))
        return Reading(source, [], [flaw])
    return reading if reading.schedules or (reading.flaws and is_likely) else None
