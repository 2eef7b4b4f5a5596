"""Every reader. Selection, the prefilter and the pre-commit hook's pattern derive from them."""

import re
from functools import lru_cache, partial

from dstlint.base import lazy
from dstlint.base.paths import join, name_of
from dstlint.documents.code import languages
from dstlint.readers.core.context import Place, Recogniser
from dstlint.readers.core.reader import Files, Reader, endings_of
from dstlint.readers.generic import prefilter
from dstlint.readers.platforms.crontab.names import (
    CRONTABS,
    is_plainly_crontab,
    may_hold_jobs,
    may_write_jobs,
)
from dstlint.readers.programs.skipping import is_set_aside


def _at(name: str) -> lazy.Function:
    """Imported on first use: a hook run on one crontab should not load the other platforms."""
    return lazy.Function(f"dstlint.readers.{name}")


def _document(keys: str, function: str, file: str = "", *words: bytes) -> Recogniser:
    return Recogniser(
        Place.DOCUMENT, tuple(keys.split()), _at(f"platforms.{function}"), file, words
    )


def _mapping(keys: str, function: str) -> Recogniser:
    return Recogniser(Place.MAPPING, tuple(keys.split()), _at(f"platforms.{function}"))


# The first that takes a node has it.
RECOGNISERS = (
    _document("on", "ci:github_actions"),
    _document(
        "updates multi-ecosystem-groups", "ci:dependabot", r"dependabot[^/]*$|^<", b"schedule"
    ),
    _document("schedules", "ci:azure_pipelines"),
    _document("workflows", "ci:circleci"),
    _document("crons schedules", "hosting:vercel", r"(?:^|/)vercel\.json$"),
    _document("cron", "hosting:app_engine"),
    _document("deployments", "prefect:read", r"prefect[^/]*$", b"schedule"),
    _document(
        "",
        "ruby_queues:read",
        r"(?:sidekiq|schedule|recurring)[^/]*$",
        b"schedule",
        b"every",
        b"interval",
    ),
    _document("openapi swagger lockfileVersion $schema findings tzdata runs", "descriptions:read"),
    _document(
        "schedule automergeSchedule extends packageRules lockFileMaintenance", "renovate:read"
    ),
    _document("", "renovate:read", r"renovate|(?:^|/)package\.json$"),
    _document("triggers env workflows", "hosting:cloudflare", r"\.(?:toml|jsonc?)\b"),
    _document("functions context", "hosting:netlify", r"netlify[^/]*$"),
    _document("services projects", "hosting:render", r"render[^/]*$"),
    _document("services", "compose.jobs:read"),
    _document("bindings", "azure:function"),
    _document("planned_values terraform_version", "terraform.plan:read"),
    _document("", "terraform.resources:read_json", r"\.(?:tf|tofu|tfvars)\.json$"),
    _document("provider", "aws.serverless:read"),
    _document("functions", "aws.serverless:read", r"serverless[^/]*$", b"schedule"),
    _document("Resources", "aws.resources:template"),
    _document("objects", "openshift:read"),
    _document("", "helm.paths:loose_values", r"values[^/]*$|(?:^|/)(?:ci|values)/[^/]+$"),
    _document("", "kubernetes.manifests:read"),
    _document("", "spring:read", r"(?:^|/)application[^/]*$"),
    _mapping("kind", "kubernetes.resources:read"),
    _mapping("cronjob", "kubernetes.resources:app_template"),
    _mapping("Type", "aws.resources:resource"),
    _mapping("ScheduleExpression", "aws.resources:api_object"),
    _mapping("quartz_cron_expression", "databricks:read"),
    _mapping("periodic", "databricks:periodic"),
    _mapping("recurrence", "azure:recurrence"),
    _mapping("desiredReplicas", "kubernetes.keda:read"),
    _mapping("sequence", "rundeck:read"),
    _mapping("cron ansible.builtin.cron ansible.legacy.cron", "ansible.cron:read"),
    Recogniser(Place.TEXT, (), _at("platforms.crontab.embedded:read")),
    Recogniser(Place.TEXT, (), _at("platforms.kubernetes.config_maps:read")),
)


_YAML_SIEVE = partial(prefilter.yaml, [row for row in RECOGNISERS if row.words])

# The first whose files include a path, and that claims it, reads it.
READERS = (
    Reader(
        "helm",
        Files(("yaml", "yml"), r"(?:^|/)_[^/]*\.tpl$|templates/[^/]*\.tpl$", ".tpl"),
        _at("platforms.helm.charts:read"),
        prefilter.either(_YAML_SIEVE, prefilter.any_of(b"kind: cron")),
        claims=_at("platforms.helm.paths:is_template"),
        users=_at("platforms.helm.paths:users"),
    ),
    Reader(
        "yaml",
        Files(("yaml", "yml"), r"(?:^|/)kustomization$", "kustomization"),
        _at("generic.walk:read_yaml"),
        _YAML_SIEVE,
        users=_at("platforms.kubernetes.manifests:users"),
        content=r"(?m)^[ \t-]*[\w:-]+:(?:\s|$)",
    ),
    Reader(
        "json",
        Files(("json", "jsonc", "json5"), r"(?:^|/)\.renovaterc$", "renovaterc"),
        _at("generic.walk:read_json"),
        prefilter.json,
        content=r'\A\s*(?:\[\s*)?\{\s*"',
    ),
    Reader("toml", Files(("toml",)), _at("generic.walk:read_toml"), _YAML_SIEVE),
    Reader(
        "sql",
        Files(("sql",)),
        _at("platforms.pg_cron:read"),
        prefilter.any_of(b"cron.", b'cron".'),
        users=_at("platforms.pg_cron:users"),
        is_code=True,
    ),
    Reader(
        "compose inputs",
        Files((), r"(?:^|/)\.env$", r"\.env"),
        None,
        users=_at("platforms.compose.services:users"),
    ),
    Reader(
        "hcl",
        Files(("tf", "tofu", "tfvars", "hcl", "nomad")),
        _at("platforms.terraform.resources:read"),
        prefilter.hcl,
        content=r'(?m)^(?:resource|module|job) +"',
    ),
    Reader(
        "terraform inputs",
        Files(("tf", "tofu", "tfvars", "hcl", "json", "yaml", "yml")),
        None,
        users=_at("platforms.terraform.users:of_file"),
    ),
    Reader(
        "ansible inputs", Files(("yaml", "yml")), None, users=_at("platforms.ansible.layout:users")
    ),
    Reader(
        "dockerfile",
        Files((), r"(?:^|[/.])(?:docker|container)file(?:[._-][^/]*)?$", "erfile"),
        _at("platforms.crontab.scripts:read"),
        may_write_jobs,
        claims=lambda _, path: not languages.language_of(path).name,
        users=_at("platforms.crontab.images:users"),
    ),
    Reader(
        "code",
        Files(tuple(languages.BY_ENDING)),
        _at("programs.reading:read"),
        _at("programs.table:may_hold_jobs"),
        claims=lambda _, path: bool(languages.language_of(path).name),  # and not a template of code
        users=_at("programs.users:of_code"),
        is_sure=lambda _: False,  # code past the limit is a bundle
        is_code=True,
    ),
    Reader(
        "shell",
        Files(("sh", "bash"), r"(?:^|[/_-])entrypoint$", "entrypoint"),
        _at("platforms.crontab.scripts:read"),
        may_write_jobs,
        is_code=True,
    ),
    Reader(
        "jenkins",
        Files(("groovy",), r"jenkinsfile[^/]*$", "jenkinsfile", frozenset({"md", "txt", "png"})),
        _at("programs.jenkins:read"),
        prefilter.any_of(b"cron"),
        is_code=True,
    ),
    Reader(
        "puppet",
        Files(("pp",)),
        _at("programs.puppet:read"),
        prefilter.any_of(b"cron"),
        is_code=True,
    ),
    Reader(
        "application settings",
        Files(
            (),
            r"(?:^|/)(?:application[^/]*\.(?:ya?ml|properties)|package(?:-lock)?\.json|pnpm-lock\.yaml"
            r"|(?:yarn|bun)\.lock|airflow\.cfg|[^/]*(?:docker|container)file[^/]*)$",
            "application|package|lock|airflow|erfile",
        ),
        None,
        users=_at("programs.users:of_settings"),
    ),
    Reader(
        "rails settings",
        Files(
            (),
            r"(?:config/application|environments/production|initializers/[^/]*)\.rb$",
            "config/|environments/|initializers/",
        ),
        None,
        users=_at("platforms.rails:users"),
    ),
    Reader(
        "systemd",
        Files(("timer",), r"\.timer\.d/[^/]+\.conf(?:\.\w+)?$", ".timer.d"),
        _at("platforms.systemd:read"),
        prefilter.any_of(b"oncalendar"),
        users=_at("platforms.systemd:parts_of_unit"),
        content=r"(?m)^\[(?:Unit|Timer)]",
    ),
    Reader(
        "properties",
        Files((), r"(?:^|/)application[^/]*\.properties(?:\.\w+)?$", "application"),
        _at("generic.walk:read_properties"),
    ),
    Reader("template", Files(("template",)), _at("generic.walk:read_yaml_or_json"), _YAML_SIEVE),
    Reader(
        "crontab",
        CRONTABS,
        _at("platforms.crontab.lines:read"),
        may_hold_jobs,
        content=r"(?m)^[ \t]*(?:[0-9*][^\s:]*[ \t]+[0-9*]|@[a-z]+[ \t])",
        is_sure=is_plainly_crontab,
    ),
)
_PATTERN_WORDS = lazy.regex(
    "|".join(reader.files.word for reader in READERS if reader.files.pattern)
)


def readers_for(path: str) -> tuple[Reader, ...]:
    folder, _, name = path.lower().rpartition("/")
    tail = join(name_of(folder), name)
    found = _readers_for(tail if _PATTERN_WORDS.search(tail) else "", endings_of(name))
    return found[1:] if found and found[0].is_code and is_set_aside(path) else found


@lru_cache(maxsize=512)
def _readers_for(tail: str, endings: tuple[str, ...]) -> tuple[Reader, ...]:
    # What a template renders says more than its own ending does.
    inner = [reader for reader in READERS if reader.files.include(tail, endings[:1])]
    return (*inner, *(r for r in READERS if r not in inner and r.files.include(tail, endings)))


def reader_of_content(text: str) -> Reader:
    """The one whose sign comes first."""
    signs = {
        sign.start(): reader
        for reader in READERS
        if reader.content and (sign := re.search(reader.content, text))
    }
    return signs[min(signs)] if signs else next(reader for reader in READERS if reader.content)


def hook_pattern() -> list[str]:
    """Alternatives for the hook's `files`, which together let through whatever a search reads."""
    endings = dict.fromkeys(ending for reader in READERS for ending in reader.files.endings)
    patterns = dict.fromkeys(reader.files.pattern for reader in READERS if reader.files.pattern)
    return [rf"\.(?:{'|'.join(endings)})(?:\.[^/.]+)?$", *patterns]
