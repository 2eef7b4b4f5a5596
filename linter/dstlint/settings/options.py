"""One row for each option. The settings file, its schema and the command line derive from them."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from dstlint.model.level import Level
from dstlint.settings import kinds
from dstlint.settings.values import Settings

FORMATS = ("text", "json", "sarif", "github", "gitlab", "junit", "markdown")
_LEVELS = {str(level): level for level in Level}


class Reach(Enum):
    EVERY_COMMAND = auto()
    CHECK = auto()  # other commands have an option of this name that means their own output
    FILE_ONLY = auto()


class Option(NamedTuple):
    name: str
    kind: kinds.Kind
    help: str
    reach: Reach = Reach.EVERY_COMMAND

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    @property
    def default(self) -> object:
        """As the settings file would say it; None where there is nothing to say."""
        value = Settings._field_defaults.get(self.field)
        return str(value) if isinstance(value, Level) else value or None


@cache
def options(rules: tuple[str, ...]) -> tuple[Option, ...]:
    return (
        Option("timezone", kinds.ZONE, "The host's zone, for schedules that follow their host"),
        Option("scheduler", kinds.SCHEDULER, "What runs a crontab or a home-made job list"),
        Option("now", kinds.DATE, "The date to look ahead from, if not today"),
        Option("horizon-days", kinds.DAYS, "How far to look ahead"),
        Option("select", kinds.rule_names(rules, needs_one=True), "Run only these rules"),
        Option("ignore", kinds.rule_names(rules), "Do not run these rules"),
        Option("min-level", kinds.choice(_LEVELS), "Hide findings below this level"),
        Option(
            "fail-on", kinds.choice({**_LEVELS, "never": None}), "Exit with 1 from this level up"
        ),
        Option("require-checked", kinds.FLAG, "Fail if anything could not be checked"),
        Option(
            "format",
            kinds.choice({name: name for name in FORMATS}),
            "How to write the report",
            Reach.CHECK,
        ),
        Option("output", kinds.FILE, "Write to this file in place of standard output", Reach.CHECK),
        Option("baseline", kinds.FILE, "Hide the findings that this file lists"),
        Option(
            "diff-base", kinds.REF, "Hide the findings that the merge base with this ref has too"
        ),
        Option(
            "exclude",
            kinds.PATTERNS,
            "Paths to leave out, even when they are named",
            Reach.FILE_ONLY,
        ),
        Option(
            "override",
            kinds.overrides(rules),
            "Declarations for paths and job names",
            Reach.FILE_ONLY,
        ),
    )


def settings_schema(rules: tuple[str, ...]) -> kinds.Json:
    keys = {
        option.name: {
            "description": option.help,
            **option.kind.schema,
            **({"default": option.default} if option.default else {}),
        }
        for option in options(rules)
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "dstlint.toml, or [tool.dstlint] in pyproject.toml",
        **kinds.table_of(keys),
    }
