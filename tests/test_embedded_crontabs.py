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
