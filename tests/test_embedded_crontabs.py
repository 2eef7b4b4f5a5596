from textwrap import indent

import pytest

JOB = "30 2 * * * root /opt/job"
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\ndata:\n"
CLOUD_INIT = (
    "timezone: America/Denver\nwrite_files:\n  - path: /etc/cron.d/job\n"
    f"    content: |\n      {JOB}\n"
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "text", "line", "zone"),
    [
        ("map.yaml", f"{CONFIG_MAP}  crontab: |\n    {JOB}\n", 5, "UTC"),
        ("values.yaml", f"crontabs:\n  root: &root |- # ours\n    {JOB}\nb: *root\n", 3, "UTC"),
        ("user-data.yml", CLOUD_INIT, 5, "America/Denver"),
        ("play.yml", f"- copy:\n    dest: /etc/cron.d/a\n    content: |\n      {JOB}", 4, None),
        ("init.yml", f"files:\n  /etc/cron.d/a:\n    content: !Sub |\n      {JOB}\n", 4, None),
    ],
)
def test_a_block_named_like_a_crontab_is_one(project, name, text, line, zone, line_end):
    [found] = project.write({name: text.replace("\n", line_end)}).inventory()
    assert found[:4] == (line, "debian-cron", "30 2 * * *", zone)


@pytest.mark.parametrize(
    "entry",
    [
        f"readme: |\n    {JOB}",
        f"cron.sh: |\n    #!/bin/sh\n    cat <<E\n    {JOB}\n    E",
        f"cron-help: |\n    Write a line\n    like this one:\n    {JOB}",
        f"crontab.md: |\n    {JOB}",
    ],
)
def test_other_blocks_are_not(project, entry):
    assert project.write({"map.yaml": f"{CONFIG_MAP}  {entry}\n"}).inventory() == []


def test_a_zone_stays_within_its_block(project):
    blocks = f"  a.cron: |\n    CRON_TZ=Asia/Tokyo\n    {JOB}\n  b.cron: |\n    {JOB}\n"
    assert [row[:4] for row in project.write({"map.yaml": CONFIG_MAP + blocks}).inventory()] == [
        (6, "cronie", "30 2 * * *", "Asia/Tokyo"),
        (8, "debian-cron", "30 2 * * *", "UTC"),
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("--scheduler", "busybox"), "      30 3 * * * root /opt/job\n"),
        (("--accept",), f"      # dstlint: gap=move\n      {JOB}\n"),
    ],
)
def test_fix_edits_inside_the_block(project, options, expected):
    assert project.write({"user-data.yml": CLOUD_INIT}).found() == ["5 warning dst-gap"]
    project.run("fix", "--write", *options)
    assert project.read("user-data.yml") == CLOUD_INIT.replace(f"      {JOB}\n", expected)
    assert project.found() == []


TIMER = "[Unit]\nDescription=Dump\n\n[Timer]\n{}OnCalendar={}\n\n[Install]\nWantedBy=a.target\n"
AT_NIGHT = "02:30 Europe/Berlin"


def in_script(unit):
    return f"cat <<EOF > /etc/systemd/system/a.timer\n{unit}EOF\n"


HOLDERS = {
    "setup.sh": in_script,
    "tee.sh": lambda unit: f'echo "{unit}" | sudo tee "$UNIT"\n',
    "Dockerfile": lambda unit: f"FROM debian\nCOPY <<EOF /etc/a.timer\n{unit}EOF\n",
    "play.yml": lambda unit: "- copy:\n    dest: a.timer\n    content: |\n" + indent(unit, " " * 6),
    "butane.yaml": lambda unit: "units:\n- name: a.timer\n  contents: |\n" + indent(unit, " " * 4),
    "init.yaml": lambda unit: "runcmd:\n- |\n" + indent(in_script(unit), "  "),
    "main.tf": lambda unit: f"locals {{\n  user_data = <<-END\n{in_script(unit)}END\n}}\n",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", HOLDERS)
def test_a_timer_within_another_file_is_judged_as_its_own_file(project, name, line_end):
    def judged(path, text):
        project.write({path: text.replace("\n", line_end)})
        return [job[1:] for job in project.inventory(path)], [
            f[2:].strip() for f in project.found(path)
        ]

    for above in ("", "# dstlint: gap=skip overlap=first\n", "OnCalendar=daily\nOnCalendar=\n"):
        unit = TIMER.format(above, AT_NIGHT)
        jobs, findings = judged(name, HOLDERS[name](unit))
        assert jobs == [("systemd", AT_NIGHT, "Europe/Berlin", None)]
        assert findings == judged("a.timer", unit)[1]
        assert bool(findings) != ("dstlint" in above)


@pytest.mark.parametrize("name", HOLDERS)
def test_fix_changes_only_the_time_of_such_a_timer(project, name):
    project.write({name: HOLDERS[name](TIMER.format("", AT_NIGHT))}).run("fix", "--write")
    assert project.read(name) == HOLDERS[name](TIMER.format("", "03:30 Europe/Berlin"))


@pytest.mark.parametrize("name", HOLDERS)
def test_accepting_such_a_timer_leaves_its_holder_whole(project, name):
    project.write({name: HOLDERS[name](TIMER.format("", AT_NIGHT))})
    project.run("fix", "--accept", "--write")
    declared = TIMER.format("# dstlint: gap=skip overlap=first\n", AT_NIGHT)
    assert project.read(name) == HOLDERS[name](declared)


def test_a_crontab_may_mention_timers(project):
    project.write({"a.yaml": f"crontab: |\n  # not OnCalendar=\n  {JOB}\n"})
    assert [job[2] for job in project.inventory()] == ["30 2 * * *"]


@pytest.mark.parametrize(
    ("before", "value", "expression"),
    [("AT=04:00\n", "$AT UTC", "04:00 UTC"), ("", "$1", None), ("", "$(date +%R)", None)],
)
def test_a_scripts_variable_in_a_timer(project, before, value, expression):
    project.write({"a.sh": before + in_script(TIMER.format("", value))})
    assert [job[2] for job in project.inventory()] == [expression]
    assert project.found() == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.sh", f"cat <<EOF\n{TIMER}EOF\n"),
        ("a.sh", f"cat <<EOF > README.md\n{TIMER}EOF\n"),
        ("a.yaml", "description: |\n" + indent(TIMER, "  ")),
        ("a.yaml", "advice: |\n  Write this:\n" + indent(TIMER, "  ")),
    ],
)
def test_a_timer_that_is_only_shown_is_none(project, name, text):
    assert project.write({name: text.format("", AT_NIGHT)}).inventory() == []
