"""Writing results, messages and progress. This is the one place where failures become statuses."""

import os
import sys
import time
from collections.abc import Callable, Iterator

from dstlint.base.errors import UsageError
from dstlint.files.disk import write_atomically
from dstlint.reports.escaping import printable

_QUIET_SECONDS = 0.5  # shorter work gets no progress bar
_BAR_WIDTH = 30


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


def emit(text: str, output: str | None = None) -> None:
    """Always UTF-8, so that the result does not depend on the locale."""
    data = text.encode(errors="backslashreplace")
    if output in (None, "-"):
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        write_file(output or "", data)


def write_file(path: str, data: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # /dev/null must stay a device
            with open(path, "wb") as stream:
                stream.write(data)
        else:
            write_atomically(path, data)
    except OSError as error:
        raise UsageError(f"{path}: cannot write: {error.strerror}") from None


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def complain(message: str) -> None:
    tell(f"dstlint: {message}")


def wants_colour(output: str | None) -> bool:
    is_allowed = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return output is None and is_allowed and sys.stdout.isatty()


def progress(paths: list[str]) -> Iterator[str]:
    if not sys.stderr.isatty():
        yield from paths
        return
    first_draw = next_draw = time.monotonic() + _QUIET_SECONDS
    try:
        for done, path in enumerate(paths):
            if time.monotonic() > next_draw:
                next_draw = time.monotonic() + 0.1
                bar = ("#" * (_BAR_WIDTH * done // len(paths))).ljust(_BAR_WIDTH, ".")
                print(f"\r[{bar}] {done}/{len(paths)} files", end="", file=sys.stderr, flush=True)
            yield path
    finally:
        if next_draw != first_draw:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
