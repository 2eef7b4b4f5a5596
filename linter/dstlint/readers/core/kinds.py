"""Which files are candidates, and for which reader. Named and searched files follow this alike."""

import re
from enum import Enum, auto

from dstlint.base.paths import STDIN
from dstlint.base.source import Source
from dstlint.documents import templates


class Kind(Enum):
    YAML = auto()
    JSON = auto()
    YAML_OR_JSON = auto()
    HCL = auto()
    TIMER = auto()
    PROPERTIES = auto()
    CRONTAB = auto()


_BY_EXTENSION = {
    **dict.fromkeys(("yaml", "yml"), Kind.YAML),
    **dict.fromkeys(("json", "jsonc"), Kind.JSON),
    **dict.fromkeys(("tf", "tofu", "tfvars", "hcl", "nomad"), Kind.HCL),
    "timer": Kind.TIMER,
}
_NEVER_CRONTABS = frozenset(
    "adoc bz2 c class cpp cs css csv ex exs gif go gz h htm html jar java jpeg jpg js jsx kt lock"
    " log map md mdx mjs mo o pdf php pl png po pp py pyc rb rs rst scala service so sql svg tar"
    " tgz toml ts tsx vue wasm whl xml xz zip".split()
)


def kind_of(path: str, working_folder_name: str = "") -> Kind | None:
    folder, _, name = path.lower().rpartition("/")
    stem, _, extension = name.rpartition(".")
    if stem and (kind := _BY_EXTENSION.get(extension)):
        return kind
    is_cloudformation = extension == "template"
    if extension in templates.EXTENSIONS and "." in stem:
        extension = stem.rpartition(".")[2]
        if kind := _BY_EXTENSION.get(extension):
            return kind
    folder = folder.rpartition("/")[2] or working_folder_name.lower()
    if extension == "conf" and folder.endswith(".timer.d"):
        return Kind.TIMER
    if extension == "properties" and name.startswith("application"):
        return Kind.PROPERTIES
    if is_cloudformation:
        return Kind.YAML_OR_JSON
    is_cron = "cron" in name or "cron" in folder
    return Kind.CRONTAB if is_cron and not (stem and extension in _NEVER_CRONTABS) else None


def is_values_file(path: str) -> bool:
    """Helm's, whether or not a chart is near."""
    return "values" in path and bool(
        re.search(r"(?:^|/)(?:values[^/]*|[^/]*[._-]values)\.ya?ml(?:\.gotmpl)?$", path)
    )


def is_plainly_crontab(path: str) -> bool:
    """As opposed to a file that merely has `cron` in its name or its folder's."""
    folder, _, name = path.lower().rpartition("/")
    return (
        "crontab" in name
        or ".cron" in name
        or "cron.d" in (name, folder.rpartition("/")[2])
        or path == STDIN
    )


def kind_of_content(source: Source) -> Kind:
    """For standard input, which has no name to go by."""
    text = source.text
    if re.search(r"^[ \t]*OnCalendar[ \t]*=", text, re.M) and re.search(r"^\[Timer]", text, re.M):
        return Kind.TIMER
    if source.is_json:
        return Kind.JSON
    if re.search(r'^(?:resource|module|job) +"', text, re.M):
        return Kind.HCL
    first_job = re.search(r"^[ \t]*(?:[0-9*][^\s:]*[ \t]+[0-9*]|@[a-z]+[ \t])", text, re.M)
    first_key = re.search(r"^[ \t-]*[\w:-]+:(?:\s|$)", text, re.M)
    is_crontab = first_job and not (first_key and first_key.start() < first_job.start())
    return Kind.CRONTAB if is_crontab else Kind.YAML
