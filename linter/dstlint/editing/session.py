"""The open files, and a workspace for each checkout that they are in."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dstlint.base.errors import UsageError
from dstlint.base.paths import Root, name_of
from dstlint.engine.findings import Report
from dstlint.engine.gating import gated_check
from dstlint.engine.selection import Selection, locate
from dstlint.engine.workspace import Workspace
from dstlint.files.disk import Disk
from dstlint.files.trees import holding
from dstlint.readers.registry import readers_for
from dstlint.settings.loading import FILE_NAMES


class Outcome(NamedTuple):
    reports: list[Report]
    failures: dict[str, str]  # for each file that could not be checked at all


class _Project:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self._disk = workspace, workspace.tree
        self._held: dict[str, bytes] = {}

    def check(self, texts: dict[str, bytes]) -> Report:
        changed = [
            path for path in {*texts, *self._held} if texts.get(path) != self._held.get(path)
        ]
        self.workspace.change(holding(self._disk, texts), changed)
        self._held = texts
        return gated_check(
            Selection(self.workspace, set(filter(self.workspace.is_candidate, texts)))
        )


class Session:
    """Files are named by their real paths."""

    def __init__(self, options: Mapping[str, object]) -> None:
        self._options = options
        self._texts: dict[str, bytes] = {}
        self._homes: dict[str, tuple[Root, str]] = {}
        self._projects: dict[tuple[Root, str], _Project] = {}
        self._outcome: Outcome | None = None

    def edit(self, file: str, text: str) -> None:
        is_new = file not in self._texts and not os.path.exists(file)
        self._texts[file], self._outcome = text.encode(errors="replace"), None
        if is_new or self._is_settings(file):
            self.forget()

    def close(self, file: str) -> None:
        self._texts.pop(file, None)
        self.forget()

    def forget(self) -> None:
        """After the disk has changed, or may have."""
        self._homes, self._projects, self._outcome = {}, {}, None

    def is_affected_by(self, file: str) -> bool:
        path = file.replace(os.sep, "/")
        is_generated = "/.git/" in path or "/node_modules/" in path
        return not is_generated and bool(readers_for(path) or self._is_settings(file))

    @property
    def outcome(self) -> Outcome:
        if self._outcome is None:
            failures: dict[str, str] = {}
            self._outcome = Outcome(list(self._reports(failures)), failures)
        return self._outcome

    def _is_settings(self, file: str) -> bool:
        named = self._options.get("config")
        return name_of(file) in FILE_NAMES or bool(named and file == os.path.realpath(str(named)))

    def _reports(self, failures: dict[str, str]) -> Iterator[Report]:
        groups = defaultdict(list)
        for file in self._texts:
            try:
                groups[self._home_of(file)].append(file)
            except UsageError as error:
                failures[file] = str(error)
        for (root, home), files in groups.items():
            try:
                yield self._projects[root, home].check(
                    {root.path_of(f): self._texts[f] for f in files}
                )
            except UsageError as error:
                failures.update(dict.fromkeys(files, str(error)))

    def _home_of(self, file: str) -> tuple[Root, str]:
        if file not in self._homes:
            root, settings, home = locate([file], self._options, unsaved=self._texts)
            self._homes[file] = root, home
            if (root, home) not in self._projects:
                disk = Disk(root, [root.path_of(file)])
                workspace = Workspace(root, disk, settings._replace(diff_base=None), home)
                self._projects[root, home] = _Project(workspace)
        return self._homes[file]
