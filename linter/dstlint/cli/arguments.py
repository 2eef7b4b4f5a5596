"""The commands and their options."""

import argparse
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from dstlint import __version__
from dstlint.reports.escaping import printable
from dstlint.rule_names import RULE_NAMES
from dstlint.schedulers.table import SCHEDULERS
from dstlint.settings.loading import CONVERTERS, FORMATS, LEVELS, Settings, load_settings

Parser = argparse.ArgumentParser
_FILES = "file"  # shtab's name for completing paths


def _add(parser: argparse._ActionsContainer, name: str, help: str, **options: Any) -> None:
    action = parser.add_argument(name, help=help, **options)
    if options.get("metavar") in ("PATH", "FILE", "DIR|system", "EXPR|FILE[:LINE]"):
        action.complete = _FILES  # type: ignore[attr-defined]


def _choice(
    parser: argparse._ActionsContainer, name: str, choices: Iterable[str], help: str, **options: Any
) -> None:
    _add(parser, name, help, choices=list(choices), type=str.lower, **options)


def _output(parser: Parser, *formats: str) -> None:
    if formats:
        _choice(parser, "--format", formats, "how to write the result (text)")
    _add(parser, "--output", "write to this file in place of standard output", metavar="FILE")


def _settings(parser: Parser) -> None:
    group = parser.add_argument_group("settings")
    _add(
        group, "--timezone", "the host's zone, for schedules that follow their host", metavar="ZONE"
    )
    _choice(
        group,
        "--scheduler",
        SCHEDULERS,
        "what runs a crontab or a home-made job list",
        metavar="NAME",
    )
    _add(group, "--now", "the date to look ahead from (today)", metavar="DATE")
    _add(group, "--horizon-days", "how far to look ahead (730)", metavar="N", type=int)
    _add(group, "--select", "run only these rules", metavar="RULE,..", action="append")
    _add(group, "--ignore", "do not run these rules", metavar="RULE,..", action="append")
    _choice(group, "--min-level", LEVELS, "hide findings below this level (warning)")
    _choice(group, "--fail-on", (*LEVELS, "never"), "exit with 1 from this level up (warning)")
    _add(
        group,
        "--require-checked",
        "fail if anything could not be checked",
        action="store_const",
        const=True,
    )
    _add(group, "--baseline", "hide the findings that this file lists", metavar="FILE")
    _add(
        group,
        "--diff-base",
        "hide the findings that the merge base with REF has too",
        metavar="REF",
    )
    _add(
        group,
        "--config",
        "the settings file (the nearest dstlint.toml or pyproject.toml)",
        metavar="FILE",
    )


def _paths(parser: Parser, *formats: str) -> None:
    _add(parser, "paths", "files and folders; - is standard input (.)", nargs="*", metavar="PATH")
    _output(parser, *formats)
    _settings(parser)


def _window(parser: Parser) -> None:
    _add(parser, "--from", "start of the window (now)", dest="since", metavar="DATE")
    _add(
        parser, "--to", "end of the window; a date includes that day", dest="until", metavar="DATE"
    )


def _target(parser: Parser, *formats: str) -> None:
    _add(parser, "target", "an expression, or a schedule in a file", metavar="EXPR|FILE[:LINE]")
    _add(parser, "--anchor", "the time of a rate's first run", metavar="TIME")
    _output(parser, *formats)
    _settings(parser)


def _fix(parser: Parser) -> None:
    _add(parser, "--write", "apply the changes", action="store_true")
    _add(
        parser, "--accept", "declare today's behaviour in place of moving jobs", action="store_true"
    )
    _paths(parser)


def _preview(parser: Parser) -> None:
    _window(parser)
    _add(parser, "--compare", "set all schedulers side by side", action="store_true")
    _target(parser, "text", "json", "csv")


def _diagnose(parser: Parser) -> None:
    observed = parser.add_mutually_exclusive_group(required=True)
    _add(
        observed,
        "--ran-at",
        "when the job was seen to start",
        nargs="+",
        action="extend",
        metavar="TIME",
    )
    _add(observed, "--missed", "the local date on which it did not run", metavar="DATE")
    _add(
        parser,
        "--tolerance",
        "the delay that still counts as on time (60s)",
        default="60s",
        metavar="DURATION",
    )
    _target(parser, "text", "json")


def _audit(parser: Parser) -> None:
    _window(parser)
    _add(parser, "--view-zone", "also show how UTC jobs move on this clock", metavar="ZONE")
    _paths(parser, "text", "json", "csv", "markdown", "html")


def _tzdiff(parser: Parser) -> None:
    _add(parser, "--against", "the other zoneinfo folder", required=True, metavar="DIR|system")
    _window(parser)
    _paths(parser, "text", "json")


def _rules(parser: Parser) -> None:
    _choice(parser, "name", RULE_NAMES, "print this rule's manual", nargs="?", metavar="NAME")
    _output(parser, "text", "json", "markdown")


class Command(NamedTuple):
    module: str  # in dstlint.cli, with a function named like the command
    help: str
    add_arguments: Callable[[Parser], None]


COMMANDS = {
    "check": Command(
        "linting",
        "report the schedules that a clock change disturbs",
        lambda p: _paths(p, *FORMATS),
    ),
    "fix": Command("editing", "print or apply changes that cure findings", _fix),
    "baseline": Command("editing", "record today's findings, so that only new ones fail", _paths),
    "preview": Command(
        "inquiring", "list the next runs, and those around each clock change", _preview
    ),
    "diagnose": Command("inquiring", "explain a run that was late, doubled or missed", _diagnose),
    "audit": Command("inquiring", "list the jobs that each clock change affects", _audit),
    "tzdiff": Command("inquiring", "find jobs that run differently under another tzdata", _tzdiff),
    "rules": Command("reference", "list the rules, or explain one", _rules),
    "schedulers": Command(
        "reference",
        "list what each scheduler does, and the evidence",
        lambda p: _output(p, "text", "json", "markdown"),
    ),
    "schema": Command(
        "reference",
        "print a JSON Schema",
        lambda p: _choice(p, "name", ("report", "settings"), "which one"),
    ),
    "completion": Command(
        "reference",
        "print a shell completion script",
        lambda p: _choice(p, "shell", ("bash", "zsh", "fish", "tcsh", "powershell"), "the shell"),
    ),
}


def build_parser(only: str | None = None) -> Parser:
    """Building only the command that is about to run saves start-up time."""
    parser = Parser(
        prog="dstlint",
        description="Find the scheduled jobs that a clock change will skip, double or move.",
        epilog="Exit status: 0 nothing to fail on, 1 findings, 2 could not run.",
    )
    parser.add_argument("--version", action="version", version=f"dstlint {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in [only] if only in COMMANDS and only else COMMANDS:
        command = COMMANDS[name]
        command.add_arguments(
            commands.add_parser(
                name, help=command.help, description=command.help, allow_abbrev=False
            )
        )
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    parser = build_parser(only=words[0] if words else None)
    arguments, rest = parser.parse_known_args(words)
    # argparse stops collecting paths at the first option that follows one.
    if rest and ("paths" not in arguments or any(word[:1] == "-" and word != "-" for word in rest)):
        parser.error(f"unrecognized arguments: {printable(' '.join(rest))}")
    if rest:
        arguments.paths += rest
    return arguments


def settings_from(arguments: argparse.Namespace, folder: str = ".") -> Settings:
    """`format` and `output` are settings of `check` only."""
    own = () if arguments.command == "check" else ("format", "output")
    keys = {name.replace("-", "_") for name in (*CONVERTERS, "config") if name not in own}
    return load_settings(
        {key: value for key, value in vars(arguments).items() if key in keys}, folder
    )
