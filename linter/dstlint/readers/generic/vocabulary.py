"""The words that readers look for in keys. The prefilter has to know the same ones."""

KEY_ENDING = r"s?(?:[_-]?(?:expression|expr|spec|string|pattern|time|rate|tab|job))?"
INTERVAL_KEYS = ("interval", "every", "frequency", "rate")
JOB_LIST_WORDS = r"jobs?|tasks?|schedules?|crons?|periodics|reports|workflows|pipelines|recurring"
COMMAND_KEYS = ("command", "cmd", "script", "run", "handler", "exec")
ANSIBLE_MODULES = ("cron", "ansible.builtin.cron", "ansible.legacy.cron")
