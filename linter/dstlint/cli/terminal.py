"""Writing results, messages and progress. This is the one place where failures become statuses."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from dstlint.base.errors import UsageError
from dstlint.reports.escaping import printable

if TYPE_CHECKING:
    from dstlint.engine.findings import Report

_QUIET_SECONDS = 0.5  # shorter work gets no progress bar
_BAR_WIDTH = 30
Item = TypeVar("Item")


_COULD_NOT_RUN = 2
_INTERRUPTED = 130


def status_of(command: Callable[[], int]) -> int:
    try:
        return command()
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
    return _COULD_NOT_RUN


def emit(text: str, output: str | None = None, *scanned: "Report") -> None:
    """Always UTF-8, so that the result does not depend on the locale."""
    data = text.encode(errors="backslashreplace")
    if output is None or output == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        from dstlint.cli.outputs import write_output

        write_output(output, data, scanned)


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def complain(message: str) -> None:
    tell(f"dstlint: {message}")


def wants_colour(output: str | None) -> bool:
    is_allowed = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return output is None and is_allowed and sys.stdout.isatty()


def progress(paths: list[Item], unit: str = "files") -> Iterator[Item]:
    if not sys.stderr.isatty():
        yield from paths
        return
    first_draw = next_draw = time.monotonic() + _QUIET_SECONDS
    try:
        for done, path in enumerate(paths):
            if time.monotonic() > next_draw:
                next_draw = time.monotonic() + 0.1
                bar = ("#" * (_BAR_WIDTH * done // len(paths))).ljust(_BAR_WIDTH, ".")
                print(f"\r[{bar}] {done}/{len(paths)} {unit}", end="", file=sys.stderr, flush=True)
            yield path
    finally:
        if next_draw != first_draw:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
