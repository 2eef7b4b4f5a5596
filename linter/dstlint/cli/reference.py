"""The commands that describe dstlint itself."""

import os
from argparse import Namespace

import dstlint
from dstlint.cli import terminal
from dstlint.cli.arguments import build_parser
from dstlint.engine.run import RULES
from dstlint.reports import manuals


def rules(arguments: Namespace) -> int:
    listed = [rule for rule in RULES if arguments.name in (None, rule.name)]
    terminal.emit(
        manuals.rules(listed, arguments.format, in_full=bool(arguments.name)), arguments.output
    )
    return 0


def schedulers(arguments: Namespace) -> int:
    terminal.emit(manuals.schedulers(arguments.format), arguments.output)
    return 0


def schema(arguments: Namespace) -> int:
    path = os.path.join(
        os.path.dirname(dstlint.__file__), "schemas", f"{arguments.name}.schema.json"
    )
    with open(path, encoding="utf-8") as file:
        terminal.emit(file.read())
    return 0


def completion(arguments: Namespace) -> int:
    import shtab

    terminal.emit(shtab.complete(build_parser(), shell=arguments.shell) + "\n")
    return 0
