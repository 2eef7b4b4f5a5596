"""Seeded fuzzing of the parsers that we wrote. Set EXAMPLES for a longer run."""

import os
import random
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dstlint
import test_overridden_defaults as overridden
from dstlint import reports
from dstlint.engine import run
from dstlint.engine.selection import select_files
from dstlint.prose.statements import statements_in
from dstlint.schedulers.table import SCHEDULERS
from dstlint.settings.options import FORMATS as REPORT_FORMATS
from samples import NEW_YORK, ROOT, every_format
from test_against_ansible import generated
from test_formats import FORMATS
from test_libraries import SAMPLES as LIBRARY_SAMPLES
from test_modules_and_charts import CHART, MODULE

CRON = "* * * ? 0 1 2 5 7 23 24 31 59 60 99999 2026 / - , # L W H ~ % & .. : MON sun Feb ² ٣ ( )"
ENGLISH = (
    "every day at of month noon am pm 2 02:30 24:00 monday and 1st hours minutes from to"
    " synchronized minute"
)
PROSE = (
    "9 9:30 25:61 19.00 8h30 0800 am p.m. noon ET UTC +2 IST London time ( ) - / Monday"
    " before 時 点 半 午後 日本時間 Uhr heure de Paris"
    " Europe/Rome"
)
DIRECTIVE = (
    "gap= overlap= intent= ignore= timezone= scheduler= skip both local dst-gap cronie UTC \" ' , #"
)


def soup(words, glue=("", " ")):
    pieces = st.tuples(st.sampled_from(words.split()), st.sampled_from(glue)).map("".join)
    return st.lists(pieces, max_size=9).map("".join)


FIELD = st.sampled_from(["*", "*", "0", "2", "?", "1-5"]) | soup(CRON, ("",)).map(
    lambda text: text[:6] or "*"
)
FIELDS = st.lists(FIELD, min_size=5, max_size=7).map(" ".join)
EXPRESSIONS = st.one_of(
    FIELDS,
    FIELDS.map("cron({})".format),
    st.builds(
        "{} {}-{}-{} {}:{}".format,
        st.sampled_from(["", "Sun", "Mon..Fri"]),
        FIELD,
        FIELD,
        FIELD,
        FIELD,
        FIELD,
    ),
    soup(ENGLISH, (" ",)).map("every {}".format),
    soup(f"rate( at( @every 0 1 1.5 h d day days ) 2026-03-08T02:30:00 TZ= {NEW_YORK}"),
)


@given(EXPRESSIONS)
def test_an_expression_is_refused_or_gives_ordered_runs(expression):
    start = datetime(2026, 3, 8, 6, 55, tzinfo=UTC)
    end = start + timedelta(minutes=10)
    for scheduler in SCHEDULERS:
        with suppress(dstlint.InvalidSchedule):
            runs = dstlint.simulate(
                expression, scheduler=scheduler, zone=NEW_YORK, start=start, end=end, anchor=start
            ).runs
            assert runs == sorted(runs)
            assert all(start <= run < end for run in runs)


@given(soup(PROSE) | st.text())
def test_a_statement_quotes_its_source(text):
    for statement in statements_in(text):
        assert 0 <= statement.minute < 1440
        assert statement.words.removesuffix(")") in " ".join(text.split())


SEEDS = [
    *every_format(2, 30, NEW_YORK).items(),
    *((path, text) for path, text, _ in FORMATS.values()),
    *MODULE.items(),
    *CHART.items(),
    *(
        (path.name, path.read_text())
        for case in ("compose-*", "pgcron-*", "renovate-*", "wrangler-*", "rundeck-*")
        for path in sorted((ROOT / "tests/cases").glob(f"{case}/**/*.*"))
        if path.name != "case.json"
    ),
    (
        "a.bicep",
        "param on bool\nparam hs array = [2, 3]\nvar v = { a: '0 ${hs[0] + 1} * * *' }\n"
        "resource a 'a' = [for (h, n) in hs: if (on && n != 1) {\n"
        "  scheduleTriggerConfig: on ? { cronExpression: v.?a ?? string(h) } : null\n}]\n",
    ),
    ("a.py", "def up():\n  run(\"SELECT cron.schedule('a', '0 2 * * *', $$ b; $$)\")\n"),
    ("a.toml", '[a]\ncron = "0 2 * * *"\n[[b.c]]\nd = {e = ["0 2 * * *"], tz = "UTC"}\n'),
    (
        "a.sh",
        'A="0 2 * * *"\n(crontab -l; echo "$A /a") | crontab -\ncrontab - <<B\n0 1 * * * /b\nB\n',
    ),
]
INSERTS = st.one_of(
    st.sampled_from(
        [
            "\n",
            "\r\n",
            "\t",
            " ",
            '"',
            "'",
            "{{",
            "}}",
            "{{ .Values.a }}",
            "${",
            "[",
            "]",
            "{",
            "}",
            ":",
            "&a ",
            "*a",
            "!Ref ",
            "---\n",
            "\0",
            "é",
            "\u2028",
            "<<: ",
            "- ",
            "null",
        ]
    ),
    soup(PROSE).map(" # {}\n".format),
    soup(DIRECTIVE).map("\n# dstlint: {}\n".format),
    EXPRESSIONS,
)


@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), INSERTS), min_size=1, max_size=3),
)
def test_a_mangled_file_gives_a_report_and_the_prefilter_changes_nothing(project, seed, splices):
    name, text = seed
    for where, length, insert in splices:
        start = int(where * len(text))
        text = text[:start] + insert + text[start + length :]
    project.write(MODULE | CHART | {name: text})
    options = {"now": "2026-01-01", "horizon_days": 364, "min_level": "note"}
    filtered, full = (run.check(select_files([name], options), sieves=on) for on in (True, False))
    settings = full.settings
    intact = [[job.key for job in r.schedules if not job.schedule.doubt] for r in (filtered, full)]
    assert intact[0] == intact[1]
    for form in REPORT_FORMATS:
        assert reports.render(full._replace(settings=settings._replace(format=form)))
    assert project.run("fix", name).status in (0, 1)
    assert project.run("audit", name, "--format", "html", "--view-zone", NEW_YORK).status == 0


@given(
    EXPRESSIONS,
    st.sampled_from(sorted(SCHEDULERS)),
    soup(PROSE),
    st.sampled_from(["UTC", NEW_YORK, "America/Santiago"]),
)
def test_rules_and_remedies_take_any_expression(project, expression, scheduler, comment, zone):
    project.write(
        {"jobs.yaml": f"tz: {zone}\njobs:\n  a:\n    # {comment}\n    cron: '{expression}'\n"}
    )
    named = ("--scheduler", scheduler)
    preview = project.run("preview", "jobs.yaml", *named)
    if preview.status:
        assert (preview.status, preview.err[:18]) == (2, "dstlint: jobs.yaml")
    else:
        assert "occurrence id" in preview.out or "no runs" in preview.out
    before = project.found(*named, notes=True)
    status = project.run("fix", "--write", *named, "--min-level", "note").status
    assert len(project.found(*named, notes=True)) <= len(before)
    assert status == bool(project.found(*named))


ODD_VALUES = ("null", "[]", "{}", '""', "0", "-1", "1e99", "9" * 30, "x()", "true", "()", "[1,[2]]")


@pytest.mark.parametrize(("name", "text", "_"), LIBRARY_SAMPLES.values(), ids=LIBRARY_SAMPLES)
def test_any_value_in_place_of_a_literal_in_code(project, name, text, _):
    chance, literals = (
        random.Random(text),
        list(re.finditer(r"""'[^'\n]*'|"[^"\n]*"|\b\d+""", text)),
    )
    for number, literal in enumerate(chance.choices(literals, k=40)):
        changed = text[: literal.start()] + chance.choice(ODD_VALUES) + text[literal.end() :]
        project.write({f"{number}/{name}": changed})
    assert project.run("check").status in (0, 1)


ODD_YAML = ("", "[]", "{}", "'{{ x }}'", "[[a]]", "{a: b}", "../../..", "'*'", "[{}]", "/", '"\\0"')


@pytest.mark.parametrize("seed", range(int(os.environ.get("EXAMPLES", 150)) // 3))
def test_any_value_in_a_project_of_several_files(project, seed):
    chance = random.Random(seed)
    installed = overridden.CHART | chance.choice(overridden.INSTALLS)
    bundle = {"databricks.yml": overridden.BUNDLE, "r/a.yml": overridden.JOB}
    for number, files in enumerate((generated(seed), installed, bundle)):
        for path, text in files.items():
            values = list(re.finditer(r"(?<=[:=-] )[\w./-]+|\[[^\[\]]*\]|\{[^{}]*\}", text))
            if values and chance.random() < 0.4:
                value = chance.choice(values)
                text = text[: value.start()] + chance.choice(ODD_YAML) + text[value.end() :]
            project.write({f"{number}/{path}": text})
    assert project.run("check").status in (0, 1)
    assert project.run("fix").status in (0, 1)
