"""`dstlint lsp`, as a real process under a protocol client and under Neovim."""

import asyncio
import gc
import json
import os
import re
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types

from conftest import PAST_YEAR
from dstlint.editing.session import Session
from samples import NEW_YORK, ROOT, cron_job

COMMAND = [sys.executable, "-m", "dstlint", "lsp", *PAST_YEAR]
MODULE = (
    'variable "at" {}\nresource "aws_scheduler_schedule" "a" {\n  schedule_expression ='
    ' "cron(30 2 * * ? *)"\n  schedule_expression_timezone = var.at\n}\n'
)


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=COMMAND))
async def client(lsp_client: pytest_lsp.LanguageClient):
    yield
    await lsp_client.shutdown_session()


class Editor:
    def __init__(self, client, root):
        self.client, self.root, self.texts = client, root, {}

    def document(self, name):
        return types.TextDocumentIdentifier((self.root / name).as_uri())

    async def type(self, name, text):
        """Opens the file or replaces its text, and waits for its diagnostics."""
        uri = self.document(name).uri
        self.client.diagnostics.pop(uri, None)
        if name in self.texts:
            change = types.TextDocumentContentChangeWholeDocument(text)
            document = types.VersionedTextDocumentIdentifier(2, uri)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "yaml", 1, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name] = text
        async with asyncio.timeout(20):
            while uri not in self.client.diagnostics:
                await asyncio.sleep(0.002)
        await self.hover(name, 0, 0)  # by whose answer all the other files have theirs
        return self.rules(name)

    def diagnostics(self, name):
        return self.client.diagnostics[self.document(name).uri]

    def rules(self, name):
        return [diagnostic.code for diagnostic in self.diagnostics(name)]

    async def hover(self, name, *position):
        request = types.HoverParams(self.document(name), types.Position(*position))
        answer = await self.client.text_document_hover_async(request)
        return answer and answer.contents.value.replace("\\", "")

    async def fixed(self, name):
        """The text after each quick fix, by its title."""
        request = types.CodeActionParams(
            self.document(name), self.diagnostics(name)[0].range, types.CodeActionContext([])
        )
        results = {}
        for action in await self.client.text_document_code_action_async(request):
            lines = self.texts[name].splitlines(keepends=True)
            for edit in reversed(action.edit.changes[self.document(name).uri]):
                lines[edit.range.start.line : edit.range.end.line] = [edit.new_text]
            results[action.title] = "".join(lines)
        return results


@pytest.fixture
async def editor(client, project):
    capabilities = types.ClientCapabilities(
        text_document=types.TextDocumentClientCapabilities(
            publish_diagnostics=types.PublishDiagnosticsClientCapabilities(),
            hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown]),
        )
    )
    await client.initialize_session(
        types.InitializeParams(capabilities, root_uri=project.root.as_uri())
    )
    return Editor(client, project.root)


async def test_diagnostics_are_those_of_check_for_the_unsaved_text(project, editor):
    project.write({"a.yaml": cron_job("0 9 * * *", NEW_YORK)})
    assert await editor.type("a.yaml", project.read("a.yaml")) == []
    await editor.type("a.yaml", text := cron_job("30 1,2 * * *", NEW_YORK))
    shown = [
        (d.code, d.range.start.line + 1, d.message.partition("\n")[0])
        for d in editor.diagnostics("a.yaml")
    ]
    assert shown == [
        (f["rule"], f["line"], f["message"]) for f in project.write({"a.yaml": text}).findings()
    ]
    assert shown


async def test_positions_after_non_ascii_text_with_crlf(editor):
    await editor.type("a.yaml", f'# \u2028\r\n"é\U0001f600": "30 2 * * *"\r\ntz: {NEW_YORK}\r\n')
    [diagnostic] = editor.diagnostics("a.yaml")
    assert diagnostic.range == types.Range(types.Position(1, 7), types.Position(1, 19))
    assert await editor.hover("a.yaml", 1, 6) is None
    assert "at 02:30" in await editor.hover("a.yaml", 1, 19)


async def test_a_variables_file_and_the_settings_update_what_depends_on_them(project, editor):
    project.write({"main.tf": MODULE, "terraform.tfvars": 'at = "UTC"\n', "dstlint.toml": ""})
    assert await editor.type("main.tf", MODULE) == []
    await editor.type("terraform.tfvars", f'at = "{NEW_YORK}"\n')
    assert editor.rules("main.tf") == ["dst-gap"]
    await editor.type("dstlint.toml", 'ignore = ["dst-gap"]\n')
    assert editor.rules("main.tf") == []
    await editor.type("dstlint.toml", "ignore = [")
    assert "not checked: dstlint.toml" in editor.diagnostics("main.tf")[0].message


async def test_the_baseline_applies(project, editor):
    project.write({"a.yaml": cron_job("30 2 * * *", NEW_YORK)}).run(
        "baseline", "--output", "old.json"
    )
    project.write({"dstlint.toml": 'baseline = "old.json"\n'})
    assert await editor.type("a.yaml", project.read("a.yaml")) == []
    assert await editor.type("a.yaml", cron_job("45 2 * * *", NEW_YORK)) == ["dst-gap"]


async def test_hover_describes_each_instance(project, editor):
    project.write(
        {
            "main.tf": MODULE,
            "eu.tfvars": 'at = "Europe/Berlin"\n',
            "us.tfvars": f'at = "{NEW_YORK}"\n',
        }
    )
    await editor.type("main.tf", MODULE)
    europe, america = (await editor.hover("main.tf", 2, 30)).split("---")
    assert "at 02:30, every day" in europe and "Scheduler: EventBridge Scheduler" in europe
    assert "Zone: Europe/Berlin, stated by the job at eu.tfvars:1" in europe
    assert re.findall(r"- \w+ (\S+) 02:30 UTC-5", america) == [
        "2026-01-01",
        "2026-01-02",
        "2026-01-03",
    ]
    assert re.findall(r"(\S+): clocks go .*: (.*)", america) == [
        ("2026-03-08", "02:30 skipped"),
        ("2026-11-01", "not affected"),
    ]


async def test_quick_fixes(editor):
    text = cron_job("30 2 * * *", NEW_YORK).replace("\n", "\r\n")
    await editor.type("new.yaml", text)
    assert await editor.fixed("new.yaml") == {
        'Fix: "30 3 * * *" is clear of every change': text.replace("30 2", "30 3"),
        "Accept it: gap=skip": text.replace("  schedule:", "  # dstlint: gap=skip\r\n  schedule:"),
    }


async def test_a_half_typed_file_never_stops_it(editor):
    for name, text in (("a.yaml", cron_job("30 2 * * *", NEW_YORK)), ("main.tf", MODULE)):
        for end in range(0, len(text), 7):
            await editor.type(name, text[:end])
    assert await editor.type("a.yaml", cron_job("30 2 * * *", NEW_YORK)) == ["dst-gap"]


def test_memory_stays_flat(project):
    session, sizes = Session({"now": "2026-01-01"}), []
    file = str(
        project.write({"main.tf": MODULE, "terraform.tfvars": 'at = "UTC"\n'}).root / "main.tf"
    )
    tracemalloc.start()
    for number in range(200):
        session.edit(file, f"# {number}\n{MODULE}")
        assert len(session.outcome.reports[0].schedules) == 1
        if number % 100 == 99:
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 100_000


def test_without_the_extra_it_says_how_to_install_it(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    result = project.run("lsp")
    assert result.status == 2 and "pip install '.[lsp]'" in result.err


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim")
def test_under_neovim_with_the_documented_setup(project, tmp_path):
    [setup] = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.S)
    script = """
        vim.cmd.edit("a.yaml")
        vim.wait(20000, function() return #vim.lsp.get_clients() > 0 end)
        vim.api.nvim_buf_set_lines(0, 5, 6, true, { '  schedule: "30 2 * * *"' })
        vim.wait(20000, function() return #vim.diagnostic.get(0) > 0 end)
        io.stdout:write(vim.json.encode(vim.diagnostic.get(0)))
        vim.cmd("quitall!")
    """
    settings = 'now = "2026-01-01"\nhorizon-days = 364\n'
    project.write(
        {
            "a.yaml": cron_job("0 9 * * *", NEW_YORK),
            "dstlint.toml": settings,
            "run.lua": setup + script,
        }
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["nvim", "--clean", "--headless", "-n", "-c", "luafile run.lua"],
        env={**os.environ, "PATH": path, "XDG_STATE_HOME": str(tmp_path)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=60,
    )
    assert [(d["code"], d["lnum"], d["col"]) for d in json.loads(done.stdout)] == [
        ("dst-gap", 5, 12)
    ]
