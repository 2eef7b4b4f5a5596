"""Generated Ansible projects, against what Ansible makes of them."""

import random

import pytest
import yaml

from oracles import ansible
from test_against_tools import SEEDS, ZONES, needs, running

GROUPS = {"web": ["w1", "w2"], "eu": ["w2", "d1"], "db": ["d1"]}
PATTERNS = ("all", "web", "eu", "shop", "w2", "shop:!eu", "web:&eu", "w*,db")
CRON = {"name": "a", "job": "b", "hour": "{{ at }}", "minute": "{{ past }}"}


class Generator:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.files = {}

    def often(self):
        return self.chance.random() < 0.5

    def variables(self, *more):
        """A few, so that every layer gets its turn at the top."""
        chance = self.chance
        values = {"at": chance.randrange(24), "past": chance.randrange(60), "wanted": False}
        values |= {"tz": chance.choice(ZONES), "stage": chance.choice("ab")}
        names = ("at", "past", "tz", *more)
        return {name: values[name] for name in names if chance.random() < 0.12}

    def file(self, path, content=None):
        content = self.variables() if content is None else content
        self.files[path] = yaml.safe_dump(content, sort_keys=False)

    def inventory(self):
        hosts = {host: self.variables() for host in ("w1", "w2", "d1")}
        groups = {group: self.variables("stage", "wanted") for group in ("all", "shop", *GROUPS)}
        for name in (*hosts, *groups):
            for folder in ("", "inventories/live/"):
                kind = "host" if name in hosts else "group"
                self.file(f"{folder}{kind}_vars/{name}.yml", self.variables("stage", "wanted"))
        if self.often():
            tree = {group: {"vars": given} for group, given in groups.items()}
            for group, members in GROUPS.items():
                tree[group]["hosts"] = {host: dict(hosts[host]) for host in members}
            tree["shop"]["children"] = {"web": None, "db": None}
            self.file("inventories/live/hosts.yml", tree)
            return
        lines = ["[shop:children]", "web", "db"]
        for group, members in GROUPS.items():
            lines += [f"[{group}]", *(" ".join([host, *pairs(hosts[host])]) for host in members)]
        for group, given in groups.items():
            lines += [f"[{group}:vars]", *pairs(given)]
        self.files["inventories/live/hosts"] = "\n".join(lines)

    def include(self, kind, argument):
        module = self.chance.choice(("include", "import"))
        task = {f"{module}_{kind}": argument, "vars": self.variables()}
        task |= {"when": "wanted"} if self.chance.random() < 0.2 else {}
        return {"block": [task], "vars": self.variables()} if self.often() else task

    def roles(self):
        for role in ("jobs", "other", "outer"):
            for name in ("defaults/main", "vars/main", "vars/a", "vars/b"):
                self.file(f"roles/{role}/{name}.yml")
        defaults = {"at": 2, "past": 30, "tz": "UTC", "stage": "a", "wanted": True}
        self.file("roles/jobs/defaults/main.yml", defaults)
        self.file("roles/other/defaults/main.yml", self.variables() | {"wanted": True})
        work = [{"cron": CRON, "vars": self.variables()}, {"timezone": {"name": "{{ tz }}"}}]
        self.file("roles/jobs/tasks/cron.yml", work)
        tasks = [self.include("tasks", "cron.yml"), {"include_vars": "{{ stage }}.yml"}]
        self.chance.shuffle(tasks)
        self.file("roles/jobs/tasks/main.yml", tasks)
        self.file("roles/other/tasks/main.yml", [{"include_vars": "b.yml"}] * self.often())
        self.file("roles/outer/tasks/main.yml", [])

    def entry(self, role):
        return {"role": role, **self.variables(), "vars": self.variables()}

    def playbook(self):
        chance = self.chance
        for name in ("one", "a", "b", "early"):
            self.file(f"vars/{name}.yml")
        play = {"hosts": chance.choice(PATTERNS), "gather_facts": False}
        play["vars"] = {"stage": "b", "wanted": True} if self.often() else {}
        files = ["one.yml", "{{ playbook_dir }}/vars/early.yml"]
        play["vars_files"] = files + ["vars/{{ stage }}.yml"] * bool(play["vars"])
        play["vars"] |= self.variables()
        play["pre_tasks"] = [{"include_vars": {"file": "early.yml"}}] * self.often()
        play["roles"] = [self.entry("other")]
        way = chance.randrange(4)
        if way == 0:
            play["tasks"] = [self.include("role", {"name": "jobs"})]
        elif way == 1:
            self.file("roles/outer/meta/main.yml", {"dependencies": [self.entry("jobs")]})
        elif way == 2:
            self.file("roles/outer/tasks/main.yml", [self.include("role", {"name": "jobs"})])
        play["roles"] += [self.entry("jobs" if way == 3 else "outer")]
        chance.shuffle(play["roles"])
        self.file("site.yml", [play])


def pairs(variables):
    return [f"{name}={value}" for name, value in variables.items()]


def generated(seed):
    generator = Generator(seed)
    for part in (generator.inventory, generator.roles, generator.playbook):
        part()
    return generator.files


@needs("ansible-playbook")
@pytest.mark.parametrize("seed", SEEDS)
def test_ansible(project, seed):
    root = project.write(generated(seed)).root
    rendered = running(ansible.play(root / "site.yml", root / "inventories/live"))
    schedules = project.report()["schedules"]
    assert {(job["expression"], job["zone"]) for job in schedules if job["enabled"]} == rendered
