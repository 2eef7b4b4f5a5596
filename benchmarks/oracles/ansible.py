"""`ansible-playbook` on this machine, with stand-ins for `cron` and `timezone` that only log."""

import json
import tempfile
from pathlib import Path

from oracles import Rendered, output_of

_STAND_IN = """import json
from ansible.plugins.action import ActionBase

class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        with open({log!r}, "a") as log:
            log.write(json.dumps([task_vars["inventory_hostname"], self._task.args]) + "\\n")
        return {{}}
"""
_FIELDS = ("minute", "hour", "day", "month", "weekday")


def play(playbook: Path, inventory: Path) -> list[Rendered] | None:
    """Only for a playbook whose other tasks change nothing, since they do run."""
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        log.touch()
        for module in ("cron", "timezone"):
            Path(scratch, f"{module}.py").write_text(_STAND_IN.format(log=str(log)))
        settings = ("env", f"ANSIBLE_ACTION_PLUGINS={scratch}", f"ANSIBLE_HOME={scratch}")
        command = ("ansible-playbook", "--connection=local", "--inventory", inventory, playbook)
        if output_of(*settings, *command, folder=playbook.parent) is None:
            return None
        calls = list(map(json.loads, log.read_text().splitlines()))
    zones = {host: given["name"] for host, given in calls if "job" not in given}
    return [
        Rendered(" ".join(str(given.get(key, "*")) for key in _FIELDS), zones.get(host), True)
        for host, given in calls
        if "job" in given
    ]
