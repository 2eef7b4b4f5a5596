"""The command line. This is the one place where failures become exit statuses."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from dstlint.base.errors import UsageError
from dstlint.cli.arguments import COMMANDS, parse
from dstlint.cli.terminal import complain

COULD_NOT_RUN = 2
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # A run builds many small objects and next to no cycles, so collecting is only a cost.
    gc.set_threshold(200_000, 50, 1000)
    try:
        arguments = parse(words)
        module = import_module(f"dstlint.cli.{COMMANDS[arguments.command].module}")
        return int(getattr(module, arguments.command)(arguments))
    except UsageError as error:
        complain(str(error))
    except BrokenPipeError:
        # Python flushes once more when it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.filename or 'output'}: {error.strerror}")
    except MemoryError:
        complain("out of memory")
    except KeyboardInterrupt:
        return _INTERRUPTED
    return COULD_NOT_RUN
