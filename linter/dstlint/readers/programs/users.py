"""The code whose jobs a file bears on. It loads no parser."""

from collections.abc import Collection

from dstlint.base import lazy
from dstlint.base.paths import folder_of, is_within, name_of
from dstlint.documents.code.languages import BY_ENDING, language_of
from dstlint.readers.core.context import Context
from dstlint.readers.programs.table import libraries_in

# A zone or a time that is given to a name, and so may be used in another file.
_LITERAL = r"""["'](?:(?:A[fmnstu]|Eu|In|Pa|US|Et|Ca)[a-z]*/[A-Z]\w+|UTC["']|[0-9*][^"'\n]*? \* )"""
_ANYWHERE = lazy.regex(_LITERAL)
_CONSTANT = lazy.regex(
    r"(?m)^(?:[^\s(][^(=\n]*+|[ \t]++(?:(?:public|static|const|val) [^(=\n]*+|[A-Z][A-Z_]++ *))="
    rf"[^\n]*{_LITERAL}"
)
_WORDS = (b"cron", b"Cron", b"chedule", b"RecurringJob", b"periodic_task", b"add_job", b"DAG")


def of_code(context: Context, path: str) -> Collection[str]:
    source = context.source(path)
    if source is None or not _ANYWHERE.search(source.text):
        return ()
    data = source.text.encode(errors="replace")
    if any(libraries_in(path, data, data.lower())) and not _CONSTANT.search(source.text):
        return ()  # the values are its own jobs'
    return context.derived(_with_jobs, language_of(path).name, "")


def of_settings(context: Context, path: str) -> Collection[str]:
    """Spring's settings, a lock file or manifest of npm, Airflow's settings, or a Dockerfile."""
    name, source = name_of(path).lower(), context.source(path)
    text = source.text if source else ""
    if name.startswith("application") and "resources/" in path:
        return context.derived(
            _with_jobs, "jvm", path.partition("src/")[0].rstrip("/") * ("src/" in path)
        )
    if ("lock" in name or name == "package.json") and ("cron" in text or "bull" in text):
        return context.derived(_with_jobs, "javascript", folder_of(path))
    if "default_timezone" in text and name == "airflow.cfg":
        return context.derived(_with_jobs, "python", "")
    if "erfile" in name and ("TZ" in text or "localtime" in text):
        return context.derived(_with_jobs, "", folder_of(path))
    return ()


def _with_jobs(context: Context, language: str, folder: str) -> list[str]:
    endings = tuple(f".{e}" for e, own in BY_ENDING.items() if language in ("", own.name))
    return [path for path in context.files_holding(endings, _WORDS) if is_within(path, folder)]
