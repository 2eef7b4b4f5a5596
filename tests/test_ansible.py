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
