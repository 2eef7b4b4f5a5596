"""The commands and examples in the docs, run as written."""

import re
import runpy
import shlex
import shutil

import pytest

from dstlint.base import limits
from dstlint.cli import main
from samples import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


GENERATOR = runpy.run_path(str(ROOT / "docs/generate.py"))


@pytest.mark.parametrize("name", GENERATOR["PARTS"])
def test_generated_parts_are_current(name):
    current = GENERATOR["current_text"](name)
    assert (ROOT / name).read_text(encoding="utf-8") == current, "run make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(project, capsys, page):
    shutil.copytree(ROOT / "examples", "examples")
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("dstlint ") and "--against system" not in line:
            assert project.run(*shlex.split(line, comments=True)[1:]).status in (0, 1), line
    for block in blocks(page, "console"):
        command, _, output = block.partition("\n")
        main(shlex.split(command)[2:])
        assert capsys.readouterr().out.rpartition("tzdata")[0] == output.rpartition("tzdata")[0]
    for block in blocks(page, "python"):
        exec(block, {})
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_every_limit_is_stated():
    page = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.isupper():
            assert (f"{value >> 20} MB" if name == "FILE_BYTES" else f"{value:,}") in page, name
