"""Ansible's variables, loops and hosts."""

import pytest

from samples import NEW_YORK

ROLE = {
    "roles/backup/tasks/main.yml": (
        "- cron:\n    name: a\n    hour: '{{ at }}'\n    minute: 30\n    job: /a\n"
    ),
    "roles/backup/defaults/main.yml": "at: 2\n",
    "roles/clock/tasks/main.yml": "- community.general.timezone: name={{ zone }}\n",
    "roles/clock/defaults/main.yml": "zone: UTC\n",
    "site.yml": "- hosts: all\n  roles: [clock, backup]\n",
}
TASK = "roles/backup/tasks/main.yml:3"


def test_each_group_that_differs_is_an_instance(project):
    project.commit(
        ROLE
        | {
            "group_vars/us.yml": f"zone: {NEW_YORK}\n",
            "group_vars/late/cron.yml": "at: 23\n",
            "group_vars/other.yml": "colour: red\n",
        }
    )
    assert project.jobs() == [
        "group_vars/late/cron.yml:1 30 23 * * * UTC",
        f"{TASK} 30 2 * * * UTC",
        f"{TASK} 30 2 * * * {NEW_YORK}",
    ]
    assert project.places("group_vars/us.yml") == [f"{TASK} dst-gap"]
    assert f"{NEW_YORK} is from group_vars/us.yml:1" in project.findings()[0]["message"]


@pytest.mark.parametrize(
    ("files", "hour"),
    [
        ({"inventories/prod/group_vars/all": "at: 5\n"}, "5"),
        ({"group_vars/all.yml": "at: 5\n", "roles/backup/vars/main.yml": "at: 6\n"}, "6"),
        ({"site.yml": "- hosts: a\n  vars: {at: 7}\n  roles: [backup]\n"}, "7"),
        ({"site.yml": "- hosts: a\n  vars: {at: 7}\n  roles: [{role: backup, at: 8}]\n"}, "8"),
        (
            {
                "site.yml": "- hosts: a\n  vars_files: [v.yml]\n  roles: [backup]\n",
                "v.yml": "at: 9",
            },
            "9",
        ),
        (
            {"site.yml": "- hosts: a\n  tasks: [{include_role: {name: backup}, vars: {at: 4}}]"},
            "4",
        ),
        ({"roles/backup/defaults/main.yml": "at: '{{ (base + 23) % 24 }}'\nbase: 4\n"}, "3"),
        (
            {"roles/backup/defaults/main.yml": "at: \"{{ t.split(':')[0] | int }}\"\nt: '07:15'\n"},
            "7",
        ),
        ({"roles/backup/defaults/main.yml": "at: '{{ 1 if x is defined else 4 }}'\n"}, "4"),
        ({"roles/backup/defaults/main.yml": "at: '{{ x | default(omit) }}'\n"}, "*"),
        ({"roles/backup/defaults/main.yml": "at: '{{ ansible_facts.x | default(1) }}'\n"}, None),
        ({"roles/backup/defaults/main.yml": "at: '{{ at }}'\n"}, None),
        ({"roles/backup/tasks/more.yml": "- set_fact: {at: 3}\n"}, None),
        ({"group_vars/all.yml": "at: [\n"}, None),
        ({"group_vars/all.yml": "# at: 5\n"}, "2"),
        ({"group_vars/all.yml": "at: '{{ 4 if on else 5 }}'\n'on': '{{ False }}'\n"}, "5"),
    ],
)
def test_precedence_and_filters(project, files, hour):
    [row] = project.write(ROLE | files).inventory()
    assert row[2] == (hour and f"30 {hour} * * *")


def test_loops_and_conditions(project):
    task = "- cron: {{name: a, hour: '{{{{ item.h | default(4) }}}}', minute: 0, job: /a}}\n  {}\n"
    loops = ("loop: [{h: 1}, {}]", "with_items: '{{ unseen }}'", "loop: [{h: 5}]\n  when: 1 > 2")
    project.write({"a.yml": "".join(map(task.format, loops))})
    assert project.jobs("--timezone", "UTC") == [
        "a.yml:1 0 4 * * * UTC",
        "a.yml:2 0 1 * * * UTC",
        "a.yml:3 UTC variable without a value",
        "a.yml:3 0 4 * * * UTC",
        "a.yml:6 0 5 * * * UTC off",
    ]


def test_a_zone_that_may_not_be_set_settles_nothing(project):
    task = f"- timezone: {{name: {NEW_YORK}}}\n  when: ansible_os_family == 'Debian'\n"
    project.write(ROLE | {"roles/clock/tasks/main.yml": task})
    assert project.jobs() == [f"{TASK} 30 2 * * * host zone unknown"]


def test_a_random_minute(project):
    project.write({"a.yml": "- cron: {name: a, hour: 2, minute: '{{ 60 | random }}', job: /a}\n"})
    assert project.places("--timezone", NEW_YORK) == ["a.yml:1 dst-gap"]


def test_the_templates_of_a_role(project):
    templates = {
        "roles/backup/tasks/main.yml": "- template: {src: a.cron.j2, dest: /etc/cron.d/a}\n",
        "roles/backup/templates/a.cron.j2": "15 {{ at }} * * * root /a\n",
        "roles/backup/templates/a.timer.j2": "[Timer]\nOnCalendar=*-*-* 0{{ at }}:45\n",
        "group_vars/all.yml": f"zone: {NEW_YORK}\n",
    }
    assert project.write(ROLE | templates).jobs() == [
        f"roles/backup/templates/a.cron.j2:1 15 2 * * * {NEW_YORK}",
        f"roles/backup/templates/a.timer.j2:2 *-*-* 02:45 {NEW_YORK}",
    ]


def play(**keys):
    lines = "".join(f"  {key}: {text}\n" for key, text in {"roles": "[backup]", **keys}.items())
    return {"site.yml": f"- hosts: web\n{lines}"}


def hours(project, files):
    """Of the jobs that are switched on."""
    schedules = project.write(ROLE | play() | files).report()["schedules"]
    return sorted((s["expression"] or "? ?").split()[1] for s in schedules if s["enabled"])


CRON = {"roles/backup/tasks/cron.yml": ROLE["roles/backup/tasks/main.yml"]}
MAIN = "roles/backup/tasks/main.yml"
INCLUDING, INCLUDE = "roles/outer/tasks/main.yml", "- include_role: {name: backup}\n"
OUTER, OWN = {INCLUDING: INCLUDE}, {"roles/backup/vars/main.yml": "at: 7\n"}
STAGES = {"vars/live.yml": "at: 5\n", "vars/test.yml": "at: 6\n"}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"hosts": "[web]\na at=5\nb\n[web:vars]\nat = 6 # late\n"}, "56"),
        ({"hosts": "\ufeff[web]\r\n\r\n; old\r\na:22 at='5' # early\r\n"}, "5"),
        ({"inventory/hosts.yml": "all:\n  children:\n    web:\n      hosts: {a: {at: 5}}\n"}, "5"),
        ({"live": "[web]\na at=5\n", "test": "[web]\nb\n", "group_vars/all": "x: 1\n"}, "25"),
        ({"hosts": "[web]\na\n[shop:children]\nweb\n", "group_vars/shop.yml": "at: 5\n"}, "5"),
        ({"hosts": "[web]\na\n[db]\nb\n", "group_vars/db.yml": "at: 5\n"}, "2"),
        ({"hosts": "[web]\na\n", "group_vars/tag_late.yml": "at: 5\n"}, "25"),
        ({"hosts": "[web]\na[1:3]\n", "host_vars/a2.yml": "at: 5\n"}, "25"),
        ({"hosts": "[web]\na at=5\n", "inventory/a.aws_ec2.yml": "plugin: aws_ec2\n"}, "25"),
        ({"inventories/a/web.ini": "[web]\na\n", "inventories/a/b.ini": "[b]\na at=5\n"}, "5"),
        ({"ansible.cfg": "[defaults]\ninventory = env/eu\n", "env/eu": "[web]\na at=5\n"}, "5"),
        ({"tox.ini": "[all:vars]\nat = 5\n[tox]\nenvlist = a\n"}, "2"),
        ({"molecule/default/hosts": "[web]\na at=5\n"}, "2"),
    ],
)
def test_inventories(project, files, expected):
    assert hours(project, files) == list(expected)


def test_a_host_has_its_time_from_one_group_and_its_zone_from_another(project):
    files = {
        "hosts": f"[late]\na\n[us]\na\nb\n[us:vars]\nzone={NEW_YORK}\n",
        "roles/backup/defaults/main.yml": "at: 12\n",
        "group_vars/late.yml": "at: 2\n",
    }
    project.commit(ROLE | files)
    assert project.places() == project.places("hosts") == ["group_vars/late.yml:1 dst-gap"]
    assert f"{NEW_YORK} is from hosts:7" in project.findings()[0]["message"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (play(vars_files="[live.yml]"), "5"),
        (play(vars_files="['{{ playbook_dir }}/vars/live.yml']"), "5"),
        (play(vars_files="[[missing.yml, test.yml, live.yml]]"), "6"),
        (play(vars_files="['vars/{{ stage }}.yml']"), "56"),
        (play(vars_files="['vars/{{ stage }}.yml']", vars="{stage: test}"), "6"),
        (play(pre_tasks="[include_vars: live.yml]"), "5"),
        (play(pre_tasks="[include_vars: file=live.yml]"), "5"),
        (play(pre_tasks="[include_vars: {dir: vars}]"), "6"),
        (play(pre_tasks="[include_vars: {file: live.yml, name: other}]"), "2"),
        (play(pre_tasks="[{include_vars: live.yml, when: ansible_x}]"), "25"),
        (play(pre_tasks="[{include_vars: live.yml, when: false}]"), "2"),
        (play(pre_tasks="[{include_vars: '{{ item }}', with_first_found: [a]}]"), "256"),
        (play(tasks="[include_vars: live.yml]"), "2"),
        (play(pre_tasks="[set_fact: at=5]"), "?"),
        (play(pre_tasks="[{command: a, register: at}]"), "?"),
        (play(post_tasks="[set_fact: {at: 5}]"), "2"),
        (play(vars_prompt="[name: at]"), "?"),
        ({"all.yml": "- import_playbook: site.yml\n  vars: {at: 5}\n"}, "25"),
        (play(roles="[clock, backup]") | {"roles/clock/vars/main.yml": "at: 5\n"}, "5"),
        (play(roles="[clock, backup]") | {"roles/clock/defaults/main.yml": "at: 5\n"}, "2"),
        (play(roles="[shop.tools.backup]", vars="{at: 5}"), "5"),
        (play(roles="[{role: backup, vars: {at: 5}}]") | OWN, "5"),
        (play(roles="[{role: outer, vars: {at: 5}}]") | OUTER | OWN, "7"),
        (play(roles="[{role: outer, at: 5}]") | OUTER | OWN, "5"),
        (play(roles="[outer]") | {INCLUDING: INCLUDE + "  vars: {at: 6}\n"}, "6"),
        (play(roles="[{role: outer, at: 5}]") | {INCLUDING: INCLUDE + "  vars: {at: 6}\n"}, "5"),
        (play(roles="[]", tasks="[{block: [include_role: name=backup], vars: {at: 5}}]"), "5"),
        (
            play(roles="[]", tasks="[include_role: {name: backup, vars_from: b}]")
            | {"roles/backup/vars/b.yml": "at: 7\n"},
            "7",
        ),
    ],
)
def test_what_a_play_loads_or_sets(project, files, expected):
    assert hours(project, STAGES | files) == list(expected)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({MAIN: "- include_tasks: cron.yml\n  vars: {at: 5}\n"}, "5"),
        ({MAIN: "- ansible.builtin.import_tasks: {file: cron.yml}\n  when: at > 2\n"}, ""),
        (
            {MAIN: "- include_tasks: cron.yml\n  loop: [5, 6]\n  loop_control: {loop_var: at}\n"},
            "56",
        ),
        ({MAIN: "- include_tasks: '{{ what }}.yml'\n  vars: {at: 5}\n"}, "5"),
        ({MAIN: "- include_tasks: cron.yml\n  when: x is undefined\n"}, "2"),
        (
            {MAIN: "[]"}
            | play(tasks="[{include_role: {name: backup, tasks_from: cron}, vars: {at: 5}}]"),
            "5",
        ),
    ],
)
def test_includes(project, files, expected):
    assert hours(project, CRON | files) == list(expected)


def test_an_include_is_decided_before_its_role_gives_defaults(project):
    tasks = "[{include_role: {name: backup}, when: at is undefined}]"
    assert hours(project, play(roles="[]", tasks=tasks)) == ["2"]


def test_tasks_outside_a_role_have_their_play(project):
    files = play(roles="[]", vars="{at: 5}", tasks="[import_tasks: tasks/cron.yml]")
    project.write(files | {"tasks/cron.yml": ROLE[MAIN]})
    assert project.jobs() == ["site.yml:3 30 5 * * *"]


@pytest.mark.parametrize(
    ("main", "zone"),
    [
        ("- import_tasks: zone.yml\n- import_tasks: cron.yml\n", "UTC"),
        ("- {import_tasks: zone.yml, when: false}\n- import_tasks: cron.yml\n", None),
        ("- {import_tasks: zone.yml, when: ansible_x}\n- import_tasks: cron.yml\n", None),
        ("- import_tasks: cron.yml\n", None),
        ("- {block: [import_tasks: zone.yml, import_tasks: cron.yml], when: ansible_x}\n", "UTC"),
    ],
)
def test_a_zone_counts_if_it_is_set_whenever_the_job_is(project, main, zone):
    files = {MAIN: main, "roles/backup/tasks/zone.yml": "- timezone: {name: UTC}\n"}
    assert [row[3] for row in project.write(ROLE | play() | CRON | files).inventory()] == [zone]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("live.yml", "at: 5\n"),
        ("vars/live.yml", "at: 5\n"),
        ("group_vars/all", "at: 5\n"),
        ("hosts.ini", "[web]\na at=5\n"),
        ("inventory/eu", "[web]\na at=5\n"),
    ],
)
def test_naming_a_file_of_variables_reports_the_job(project, path, text):
    project.commit(ROLE | play(vars_files="[live.yml]") | {path: text, "other.yml": "at: 6\n"})
    assert [row[2] for row in project.inventory(path)] == ["30 5 * * *"]
    assert project.inventory("other.yml") == []


def test_a_template_has_the_variables_of_its_task(project):
    files = {
        MAIN: "- template: src=a.cron.j2 dest=/etc/cron.d/a\n  vars: {at: 5}\n",
        "roles/backup/templates/a.cron.j2": "15 {{ at }} * * * root /a\n",
    }
    assert hours(project, files) == ["5"]


def test_includes_that_go_round(project):
    again = "- include_tasks: main.yml\n"
    files = {MAIN: "- include_tasks: cron.yml\n", **{p: again + t for p, t in CRON.items()}}
    assert hours(project, files | {"hosts": "[a:children]\nweb\n[web:children]\na\n[a]\nb"}) == [
        "2"
    ]


def test_includes_that_multiply(project):
    files = {
        f"roles/backup/tasks/{n}.yml": f"- include_tasks: {n + 1}.yml\n" * 3 for n in range(40)
    }
    files |= {MAIN: "- include_tasks: 0.yml\n", "roles/backup/tasks/40.yml": ROLE[MAIN]}
    [row] = project.write(ROLE | files).inventory()
    assert "past a limit" in row[4]


@pytest.mark.parametrize(
    "files",
    [
        {MAIN: "- include_vars: '{{ x }}.yml'\n" * 300 + ROLE[MAIN]},
        {"hosts": "[web]\n" + "".join(f"h{n} at={n % 24}\n" for n in range(20_001))},
    ],
)
def test_too_many_places_for_a_variable(project, files):
    [row] = project.write(ROLE | play() | files).inventory()
    assert "past a limit" in row[4]


@pytest.mark.parametrize(
    "files",
    [
        {"hosts": "[web]\na b=" + " " * 10**6 + "x\n"},
        {MAIN: ROLE[MAIN] + f"- include_vars: '{'{{' * 10**5}'\n"},
    ],
)
def test_long_lines(project, files):
    assert hours(project, files) == ["2"]
