"""Hostile and odd input, each run under a cap on memory and time."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest

from dstlint.base import limits
from dstlint.engine import run, sharing, transfer
from dstlint.engine.selection import select_files
from samples import BIN, NEW_YORK, ROOT, cron_job, every_format

CHECK = (BIN / "dstlint", "check", "--now", "2026-01-01", "--horizon-days", "364")
SEEMS_TO = "schedule: 0 9 * * *\n"


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def capped_check(project, *arguments, env=None):
    """Also proves that a good file next to the odd one is still checked."""
    project.write({"zz-good.yaml": cron_job()})
    done = subprocess.run(
        [*CHECK, "--format", "json", *arguments],
        capture_output=True,
        preexec_fn=cap,
        timeout=120,
        env=env,
        check=False,
    )
    assert (done.returncode, done.stderr) == (1, b"")
    report = json.loads(done.stdout)
    assert report["findings"].pop()["path"] == "zz-good.yaml"
    return report


def bomb(form):
    levels = (f"a{n}: &a{n} {form(f'*a{n - 1}')}\n" for n in range(1, 40))
    return "a0: &a0 {k: v}\n" + "".join(levels)


def nine(entry):
    return ", ".join(entry.format(n) for n in range(9))


ODD_FILES = {
    "alias bomb": ("a.yaml", lambda: SEEMS_TO + bomb(lambda alias: f"[{nine(alias)}]"), None),
    "alias bomb in values": (
        "c/values.yaml",
        lambda: SEEMS_TO + bomb(lambda alias: f"[{nine(alias)}]"),
        "",
    ),
    "alias bomb under schedule keys": (
        "a.yaml",
        lambda: SEEMS_TO + bomb(lambda alias: f"{{cron: {alias}, schedule: {alias}}}"),
        "values",
    ),
    "merge bomb": (
        "a.yaml",
        lambda: SEEMS_TO + bomb(lambda alias: f"{{<<: [{nine(alias)}]}}"),
        None,
    ),
    "recursive alias": ("a.yaml", lambda: SEEMS_TO + "a: &a [*a]\n", "alias"),
    "deep yaml": ("a.yaml", lambda: SEEMS_TO + "a: " + "[" * 100_000, "levels deep"),
    "deep json": (
        "a.json",
        lambda: '{"schedule": "0 9 * * *", "a": ' + "[" * 100_000,
        "levels deep",
    ),
    "deep hcl": (
        "a.tf",
        lambda: 'resource "a" "b" {\nschedule = ' + "[" * 100_000 + "]" * 100_000 + "\n}\n",
        "levels deep",
    ),
    "doubling locals": (
        "a.tf",
        lambda: (
            'resource "a" "b" {\nschedule = local.a0\n}\nlocals {\n'
            + "".join(f'a{n} = "${{local.a{n + 1}}}${{local.a{n + 1}}}"\n' for n in range(60))
            + 'a60 = "x"\n}\n'
        ),
        None,
    ),
    "huge hcl block": (
        "a.tf",
        lambda: 'locals {\ns = "cron(0 9 * * ? *)"\n' + 'a = "10.0.0.1/32"\n' * 600_000 + "}\n",
        "this block is longer",
    ),
    "long yaml line": ("a.yaml", lambda: SEEMS_TO + "a: " + "1 * " * 2_500_000, None),
    "long expression": ("a.yaml", lambda: cron_job("1," * 5_000_000 + "1 9 * * *"), None),
    "long comment": (
        "a.yaml",
        lambda: cron_job("0 9 * * *", above="  # " + "9:0 " * 2_500_000 + "\n"),
        None,
    ),
    "long crontab line": (
        "crontab",
        lambda: "0 9 * * * /a\n" + "#" + " " * 10_000_000 + "\n",
        None,
    ),
    "unclosed tags": ("a.yaml", lambda: SEEMS_TO + "a: [\n" + "{{ " * 300_000, "levels deep"),
    "many broken lines": ("a.yaml", lambda: SEEMS_TO + "a: @\n" * 200_000, "needs quotes"),
    "binary yaml": (
        "a.yaml",
        lambda: SEEMS_TO.encode() + bytes(range(256)) * 4000,
        "control characters",
    ),
    "binary in a cron folder": ("cron/core", lambda: bytes(range(256)) * 4000, None),
}


@pytest.mark.parametrize("case", ODD_FILES)
def test_odd_files(project, case):
    name, content, cause = ODD_FILES[case]
    project.write({name: content(), "c/templates/a.yaml": cron_job("{{ .Values.schedule }}")})
    findings = [f for f in capped_check(project)["findings"] if f["level"] != "note"]
    assert [(f["path"], f["rule"]) for f in findings] == [(name, "unreadable-file")] * bool(cause)
    assert all(cause in finding["message"] for finding in findings)


def test_a_gigabyte_is_refused_unread(project):
    with open("big.yaml", "wb") as file:
        file.truncate(2**30)
    [finding] = capped_check(project)["findings"]
    assert finding["message"] == f"not fully read: it is larger than {limits.FILE_BYTES >> 20} MB"


def test_links_and_fifos(project, tmp_path):
    (tmp_path / "secret.yaml").write_text(cron_job(name="outside"))
    os.symlink(tmp_path / "secret.yaml", "out.yaml")
    os.symlink(tmp_path, "up")
    os.symlink("loop.yaml", "loop.yaml")
    os.symlink("gone", "dangling.yaml")
    os.mkfifo("fifo.yaml")
    report = capped_check(project)
    assert report["unread_files"] == ["dangling.yaml", "fifo.yaml", "loop.yaml", "out.yaml"]
    assert [schedule["name"] for schedule in report["schedules"]] == ["job"]


def test_an_unreadable_file(project, monkeypatch):
    def refuse(path, *arguments, real=os.open):
        if path.endswith("/a.yaml"):
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments)

    project.write({"a.yaml": cron_job(), "b.yaml": cron_job()})
    monkeypatch.setattr(os, "open", refuse)  # file modes do not stop root
    assert [f["message"][:33] for f in project.findings()] == [
        "not fully read: permission denied",
        "skipped on Sun 2026-03-08: 02:30 ",
    ]


@pytest.mark.parametrize("in_git", [False, True])
def test_odd_file_names(project, in_git):
    names = ["a\nb.yaml", os.fsdecode(b"caf\xe9.yaml")]
    project.write(dict.fromkeys(names, cron_job()))
    if in_git:
        project.commit()
    assert [finding["path"] for finding in capped_check(project)["findings"]] == names
    assert r"caf\udce9.yaml:6:13" in project.run("check").out


def test_git_ignore_is_honoured_in_each_checkout(project, monkeypatch):
    project.commit({".gitignore": "out/\n", "out/a.yaml": cron_job(), "b.yaml": cron_job()})
    assert [finding["path"] for finding in project.findings("out")] == ["out/a.yaml"]
    project.git("config", "core.fsmonitor", "touch executed")
    monkeypatch.chdir("..")
    assert [finding["path"] for finding in project.findings()] == ["project/b.yaml"]
    assert not (project.root / "executed").exists()


@pytest.mark.parametrize(
    "zone", ["../../etc/passwd", "/etc/localtime", "zone.tab", "America", "x" * 5000]
)
def test_zone_names_never_reach_the_file_system(project, zone):
    assert project.write({"a.yaml": cron_job(zone=zone)}).found() == ["7 error invalid-zone"]


@pytest.mark.parametrize(
    "schedule", ["0-99999999999999999999 * * * *", "9" * 900 + " * * * *", "1-999999999/1 * * * *"]
)
def test_huge_numbers(project, schedule):
    assert project.write({"a.yaml": cron_job(schedule)}).found() == ["6 error invalid-schedule"]


def test_a_closed_pipe(project):
    project.write({"a.yaml": cron_job()})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(CHECK, stdout=writer, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr) == (2, b"")


def test_ctrl_c(project):
    def listen():  # a shell makes its background jobs ignore the signal
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = subprocess.Popen(
        [*CHECK, "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=listen
    )
    process.stdin.write(b"#" * 2**20)  # more than a pipe holds, so it returns once dstlint reads
    process.stdin.flush()
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_results_do_not_depend_on_the_machine_or_the_order(project):
    files = every_format(1, 30, NEW_YORK)
    project.write(files)
    names = [*files, "zz-good.yaml"]
    elsewhere = {"TZ": "Pacific/Chatham", "LC_ALL": "C", "PYTHONHASHSEED": "7", "PYTHONTZPATH": ""}
    assert capped_check(project, *names) == capped_check(project, *reversed(names), env=elsewhere)


def test_the_prefilter_loses_nothing(project):
    from test_formats import FORMATS

    project.write({f"{n}/{path}": text for n, (path, text, _) in enumerate(FORMATS.values())})
    project.write(every_format(1, 30, NEW_YORK))
    shutil.copytree(ROOT / "tests/cases", "cases")
    options = {"now": "2026-01-01", "horizon_days": 364}
    filtered, full = (
        (
            [(job.path, job.line) for job in report.schedules],
            [f.fingerprint for f in report.findings],
        )
        for report in (run.check(select_files(["."], options), sieves=on) for on in (True, False))
    )
    assert filtered == full
    assert len(full[0]) > 100


def test_a_plain_run_loads_no_heavy_module(project):
    project.write({"crontab": "0 9 * * * /a\n"})
    script = (
        "import sys; from dstlint.cli import main; main(['check', 'crontab']); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {
        "yaml",
        "croniter",
        "tree_sitter",
        "typer",
        "pathspec",
        "subprocess",
        "socket",
        "dataclasses",
    } & set(loaded)


@pytest.mark.parametrize("helpers", ["work", "crash", "cannot start"])
def test_a_large_tree_is_read_whole_whatever_becomes_of_the_helpers(project, monkeypatch, helpers):
    def fail(*_):
        raise OSError

    monkeypatch.setattr(sharing, "helper_count", lambda _: 2)
    if helpers != "work":
        monkeypatch.setattr(*(transfer, "pack") if helpers == "crash" else (os, "fork"), fail)
    project.write({f"{n:03}.yaml": "a: b\n" if n % 7 else cron_job() for n in range(300)})
    assert [f["path"] for f in project.findings()] == [f"{n:03}.yaml" for n in range(0, 300, 7)]


def test_helpers_give_what_one_process_does(project, monkeypatch):
    """Every case at once, with directives and with values from other files among them."""
    shutil.copytree(ROOT / "tests/cases", "cases", ignore=shutil.ignore_patterns("case.json"))
    reports = []
    for count in (0, 3):
        monkeypatch.setattr(sharing, "helper_count", lambda _, count=count: count)
        reports.append(project.report())
    assert reports[0] == reports[1] and len(reports[0]["schedules"]) > 100


@pytest.mark.parametrize("named", ["<(cat a.txt)", "/dev/stdin < a.txt", "fifo.yaml"])
def test_a_named_pipe_is_read(project, named):
    project.write({"a.txt": cron_job("0 0 * * 7")})
    os.mkfifo("fifo.yaml")
    feed = "cat a.txt > fifo.yaml &" * (named == "fifo.yaml")
    done = subprocess.run(
        ["bash", "-c", f"{feed} {BIN}/dstlint check {named}"], capture_output=True
    )
    assert (done.returncode, b"invalid-schedule" in done.stdout) == (1, True)


def test_a_folder_that_git_cannot_list_is_an_error(project):
    project.commit({"a.txt": ""}).write({"in/sub/a.yaml": cron_job(), "in/b.txt": ""})
    os.chmod("in/sub", 0)
    without_rights = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") * (
        os.getuid() == 0
    )
    runs = [
        subprocess.run([*without_rights, *CHECK, path], capture_output=True) for path in (".", "in")
    ]
    os.chmod("in/sub", 0o700)
    assert {(done.returncode, done.stderr) for done in runs} == {
        (2, b"dstlint: in/sub: permission denied\n")
    }


def test_a_listing_that_was_begun_is_not_kept_for_a_later_run(project):
    project.commit({"a.yaml": cron_job(), "dstlint.toml": "nonsense = 1\n"})
    assert project.run("check").status == 2
    project.write({"b.yaml": cron_job(), "dstlint.toml": ""})
    assert len(run.check(select_files(["."], {})).schedules) == 2
