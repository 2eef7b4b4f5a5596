"""Putting drafts on the disk, so that a fix is there whole or not at all."""

import os

from dstlint.base.errors import Unreadable
from dstlint.engine.workspace import Workspace
from dstlint.files.replacing import replace_files
from dstlint.fixing.drafts import Draft


def protection_of(path: str) -> str | None:
    """Why replacing this file would go against its owner's wish."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        return "the file is read-only"
    return "the file has hard links, which would keep the old text" if status.st_nlink > 1 else None


def write_together(drafts: list[Draft], workspace: Workspace) -> str | None:
    """What went wrong, if anything did. Then no file has changed."""
    for draft in drafts:
        try:
            is_unchanged = workspace.read(draft.source.path) in (draft.data, draft.encoded)
        except (FileNotFoundError, Unreadable):
            is_unchanged = False
        if not is_unchanged:
            return f"{draft.source.label}: it changed while dstlint ran, and was not written"
    try:
        replace_files({draft.source.label: draft.encoded for draft in drafts})
    except OSError as error:
        others = ", ".join(
            draft.source.label for draft in drafts if draft.source.label != error.filename
        )
        also = f"; {others} stays as it was too" if others else ""
        return f"{error.filename}: cannot write: {error.strerror}{also}"
    return None
