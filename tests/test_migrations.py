"""pg_cron's jobs in the strings of a program."""

import pytest

JOB = "SELECT cron.schedule('a', '30 2 * * *', 'VACUUM')"
OLD = JOB.replace("30 2", "0 1")
END = "SELECT cron.unschedule('a')"
MIGRATIONS = {
    "a.py": f'def downgrade():\n  op.execute("{OLD}")\ndef upgrade(): op.execute("{JOB}")\n',
    "b.py": f'RunSQL(\n  reverse_sql="{OLD}",\n  sql="""{JOB};""")\n',
    "c.py": f'op.execute(\n  "SELECT "\n  "1; {JOB[:-9]}"\n  "\'VACUUM\')")\n',
    "a.rb": f'def up\n  execute <<~SQL\n    {JOB};\n  SQL\nend\ndef down\n  execute "{END}"\nend\n',
    "a.ts": f"export const down = (q) => q(`{OLD}`)\nexport const up = (q) =>\n  q(`{JOB}`)\n",
    "A.cs": "class A { void Up(B b) { b.Sql(@\"DO $do$ BEGIN\n  -- it's weekly\n"
    f'  {JOB.replace("SELECT", "PERFORM")};\nEND $do$;"); }} }}\n',
    "A.java": f'class A {{ void a() {{ run("""\n\n  {JOB}\n"""); }} }}\n',
    "A.kt": f'fun a() {{\n  run("""\n  {JOB}\n""") }}\n',
    "a.go": f"package a\nfunc up() {{\n  db.Exec(`{JOB}`)\n}}\n",
    "a.php": f'<?php\nfunction up() {{\n  DB::statement("{JOB}");\n}}\n',
    "a.exs": f'def change do\n  execute(\n    "{JOB}",\n    "{END}")\nend\n',
}


@pytest.mark.parametrize("name", MIGRATIONS)
def test_the_way_up_is_read_and_not_the_way_back(project, jobs, name):
    assert jobs({name: MIGRATIONS[name]}) == [f"{name}:3 30 2 * * * UTC"]
    assert project.inventory()[0][1] == "pg-cron"


@pytest.mark.parametrize(
    "text",
    [
        f'# op.execute("{JOB}")\n',
        f'"""\n{JOB}\n"""\n',
        f'print("Now run {JOB}")\n',
        f'op.execute("""\n  -- {JOB}\n""")\n',
    ],
)
def test_a_mention_is_no_job(jobs, text):
    assert jobs({"a.py": text}) == []


@pytest.mark.parametrize(
    "call",
    [
        "f\"SELECT cron.schedule('a', '{at}', 'VACUUM')\"",
        "\"SELECT cron.schedule('a', '0 \" + hour + \" * * *', 'VACUUM')\"",
        "\"SELECT cron.schedule('a', \" + at + \", 'VACUUM')\"",
        "\"SELECT cron.schedule(%s, %s, 'VACUUM')\", (name, at)",
    ],
)
def test_a_time_from_the_program_is_not_checked(project, call):
    report = project.write({"a.py": f"op.execute({call})\n"}).report()
    assert [job["checked"] for job in report["schedules"]] == [False] and not report["findings"]


def test_a_later_migration_ends_the_job(project, jobs):
    files = {
        "db/migrate/20250101_a.rb": f'def up\n  execute "{JOB}"\nend\n',
        "db/migrate/20250202_b.rb": f'def up\n  execute "{END}"\nend\n'
        f'def down\n  execute "{JOB}"\nend\n',
    }
    assert jobs(files) == ["db/migrate/20250101_a.rb:2 30 2 * * * UTC off"]
    assert project.jobs("db/migrate/20250202_b.rb") == jobs(files)


def test_a_directive_stands_in_the_program_and_fix_writes_none_into_the_sql(project):
    text = f'op.execute("""\n  {JOB}\n""")\n'
    project.write({"a.py": text, "postgresql.conf": "cron.timezone = 'Europe/Berlin'\n"})
    assert "2 error dst-gap" in project.found()
    project.run("fix", "--accept", "--write")
    assert project.read("a.py") == text
    assert project.write({"a.py": f"# dstlint: gap=skip overlap=both\n{text}"}).found() == []
