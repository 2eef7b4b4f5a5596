"""The language server protocol, on pygls."""

import asyncio
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from dstlint.base.paths import real_path
from dstlint.base.source import Span
from dstlint.base.version import __version__
from dstlint.editing import hover
from dstlint.editing.quick_fixes import QuickFix, quick_fixes
from dstlint.editing.session import Session
from dstlint.engine.findings import Finding, Report
from dstlint.model.level import Level
from dstlint.reports import wording
from dstlint.reports.escaping import printable

_SEVERITIES = {
    Level.ERROR: types.DiagnosticSeverity.Error,
    Level.WARNING: types.DiagnosticSeverity.Warning,
    Level.NOTE: types.DiagnosticSeverity.Information,
}
_PAUSE = 0.005  # seconds in which further edits are taken in, and checked together
_MOST_FINDINGS = 10  # for which fixes are tried at once
_TOP = types.Range(types.Position(0, 0), types.Position(0, 0))


class Server(LanguageServer):
    def __init__(self, options: Mapping[str, object]) -> None:
        super().__init__("dstlint", __version__, types.TextDocumentSyncKind.Full)
        self.session = Session(options)
        self.uris: dict[str, str] = {}  # of the open files, as the client spells them
        self._published: dict[str, list[types.Diagnostic]] = {}
        self._asked: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    def refresh(self, *asked: str) -> None:
        """The files that are asked for get an answer even if it is the same as before."""
        self._asked.update(asked)
        self._timer = self._timer or asyncio.get_running_loop().call_later(_PAUSE, self._publish)

    def _publish(self) -> None:
        asked, self._asked, self._timer = self._asked, set(), None
        reports, failures = self.session.outcome
        found = defaultdict(list)
        for report in reports:
            for finding in report.shown:
                found[self.uri_of(report, finding.path)].append(self.diagnostic(finding))
        for file, cause in failures.items():
            message = f"not checked: {printable(cause)}"
            found[self.uris[file]].append(types.Diagnostic(_TOP, message, source="dstlint"))
        for uri in {*asked, *found, *self._published}:
            if uri in asked or found.get(uri) != self._published.get(uri):
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, found.get(uri, []))
                )
        self._published = dict(found)

    def uri_of(self, report: Report, path: str) -> str:
        file = os.path.normpath(report.root.on_disk(path))
        return self.uris.get(file) or from_fs_path(file) or ""

    def reports_on(self, uri: str) -> Iterator[tuple[Report, str]]:
        """Each with the path that the file has in it."""
        file = _file_of(uri)
        for report in self.session.outcome.reports if file else ():
            yield report, report.root.path_of(file)

    def range_of(self, span: Span) -> types.Range:
        def position(offset: int) -> types.Position:
            line = span.source.line_number(offset) - 1
            before = span.source.text[span.source.line_starts[line] : offset]
            return types.Position(line, self.workspace.position_codec.client_num_units(before))

        return types.Range(position(span.start), position(span.end))

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        message = wording.statement(finding) if finding.instances else printable(finding.message)
        return types.Diagnostic(
            self.range_of(finding.span),
            f"{message}\nhelp: {printable(finding.help)}",
            _SEVERITIES[finding.level],
            finding.rule,
            source="dstlint",
        )

    def action(self, report: Report, finding: Finding, fix: QuickFix) -> types.CodeAction:
        changes = defaultdict(list)
        for span, text in fix.edits:
            changes[self.uri_of(report, span.path)].append(
                types.TextEdit(self.range_of(span), text)
            )
        return types.CodeAction(
            printable(fix.title),
            types.CodeActionKind.QuickFix,
            [self.diagnostic(finding)],
            fix.is_remedy,
            edit=types.WorkspaceEdit(dict(changes)),
        )


def _file_of(uri: str) -> str:
    """Empty for a buffer that has no place on the disk."""
    path = to_fs_path(uri)
    return real_path(path) if path else ""


def _initialized(server: Server, _: types.InitializedParams) -> None:
    if os.path.isdir(root := server.workspace.root_path or ""):
        os.chdir(root)  # as `check` would be run there
    offered = server.client_capabilities.workspace
    if (
        offered
        and offered.did_change_watched_files
        and offered.did_change_watched_files.dynamic_registration
    ):
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
        watching = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watching]))


def _changed(
    server: Server, event: types.DidChangeTextDocumentParams | types.DidOpenTextDocumentParams
) -> None:
    uri = event.text_document.uri
    if file := _file_of(uri):
        if file not in server.uris:
            server.session.forget()
        server.uris[file] = uri
        server.session.edit(file, server.workspace.get_text_document(uri).source)
        server.refresh(uri)


def _saved(server: Server, event: types.DidSaveTextDocumentParams) -> None:
    server.session.forget()
    server.refresh(event.text_document.uri)


def _closed(server: Server, event: types.DidCloseTextDocumentParams) -> None:
    file = _file_of(event.text_document.uri)
    server.uris.pop(file, None)
    server.session.close(file)
    server.refresh(event.text_document.uri)


def _disk_changed(server: Server, event: types.DidChangeWatchedFilesParams) -> None:
    if any(server.session.is_affected_by(_file_of(change.uri)) for change in event.changes):
        server.session.forget()
        server.refresh()


def _hover(server: Server, request: types.HoverParams) -> types.Hover | None:
    cursor = request.position
    for report, path in server.reports_on(request.text_document.uri):
        found = [
            (server.range_of(span), job)
            for span, job in hover.jobs_on(report, path, cursor.line + 1)
        ]
        if under := [(at, job) for at, job in found if at.start <= cursor <= at.end]:
            jobs = list({job.key: job for _, job in under}.values())
            text = hover.describe(jobs, report.settings.now)
            return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), under[0][0])
    return None


def _actions(server: Server, request: types.CodeActionParams) -> list[types.CodeAction]:
    lines = range(request.range.start.line + 1, request.range.end.line + 2)
    actions: dict[object, types.CodeAction] = {}
    for report, path in server.reports_on(request.text_document.uri):
        own = [f for f in report.shown if f.path == path and f.line in lines]
        for finding in own[:_MOST_FINDINGS]:
            for fix in quick_fixes(report, finding):
                same = tuple((span.path, span.start, text) for span, text in fix.edits)
                actions.setdefault(same, server.action(report, finding, fix))
    return list(actions.values())


def serve(options: Mapping[str, object]) -> None:
    server = Server(options)
    server.feature(types.INITIALIZED)(_initialized)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_disk_changed)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_actions)
    server.start_io()
