"""Which files may be crontabs. Only their content settles it."""

from dstlint.base import lazy
from dstlint.base.paths import is_stream, name_of
from dstlint.readers.core.reader import Files, endings_of

CRONTABS = Files(
    pattern=r"cron[^/]*(?:/[^/]+)?$",
    words=("cron",),
    never=frozenset(
        "adoc bz2 c class cpp cs css csv ex exs gif go gz h htm html jar java jpeg jpg js json"
        " json5 jsonc jsx kt lock log map md mdx mjs mo o pdf php pl png po pp py pyc rb rs rst"
        " scala service so sql svg tar tf tfvars tgz toml ts tsx vue wasm whl xml xz yaml yml"
        " zip".split()
    ),
)
_JOB_SIGN = lazy.regex(rb"[*$]|@\w|\{\{|<%|__|[0-9][ \t]+[0-9]")


def may_hold_jobs(_: str, data: bytes) -> bool:
    return _JOB_SIGN.search(data) is not None


def may_write_jobs(path: str, data: bytes) -> bool:
    is_named = b"cron" in data.lower() or b"OnCalendar" in data
    return is_named or (is_crontab_name(path) and may_hold_jobs(path, data))


def is_crontab_name(path: str) -> bool:
    return CRONTABS.names(path.lower(), endings_of(name_of(path.lower())))


def is_plainly_crontab(path: str) -> bool:
    """As opposed to a file that merely has `cron` in its name or its folder's."""
    folder, _, name = path.lower().rpartition("/")
    is_named = "crontab" in name or ".cron" in name or "cron.d" in (name, name_of(folder))
    return is_named or is_stream(path)
