"""Every reader. Selection, the prefilter and the pre-commit hook's pattern derive from them."""

import re
from functools import lru_cache

from dstlint.base import lazy
from dstlint.base.paths import join
from dstlint.documents.code import languages
from dstlint.readers.core.context import Place, Recogniser
from dstlint.readers.core.reader import Files, Reader, endings_of
from dstlint.readers.generic import prefilter
from dstlint.readers.generic.vocabulary import SCHEMA_KEYS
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


def _document(title: str, keys: str, function: str, file: str = "", *words: bytes) -> Recogniser:
    return Recogniser(
        title, Place.DOCUMENT, tuple(keys.split()), _at(f"platforms.{function}"), file, words
    )


def _mapping(title: str, keys: str, function: str) -> Recogniser:
    return Recogniser(title, Place.MAPPING, tuple(keys.split()), _at(f"platforms.{function}"))


# The first that takes a node has it.
RECOGNISERS = (
    _document("GitHub Actions", "on", "ci:github_actions"),
    _document(
        "Dependabot",
        "updates multi-ecosystem-groups",
        "ci:dependabot",
        r"dependabot[^/]*$|^<",
        b"time",
        b"cronjob",
    ),
    _document("Azure Pipelines", "schedules", "ci:azure_pipelines"),
    _document("CircleCI", "workflows", "ci:circleci"),
    _document("Vercel", "crons schedules", "hosting:vercel", r"(?:^|/)vercel\.json$"),
    _document("App Engine", "cron", "hosting:app_engine"),
    _document("Prefect", "deployments", "prefect:read", r"prefect[^/]*$", b"schedule"),
    _document(
        "Solid Queue and sidekiq",
        "",
        "ruby_queues:read",
        r"(?:sidekiq|schedule|recurring)[^/]*$",
        b"schedule",
        b"every",
        b"interval",
    ),
    _document("", f"{' '.join(SCHEMA_KEYS)} $schema findings tzdata runs", "descriptions:read"),
    _document(
        "Renovate",
        "schedule automergeSchedule extends packageRules lockFileMaintenance",
        "renovate:read",
    ),
    _document("Renovate", "", "renovate:read", r"renovate|(?:^|/)package\.json$"),
    _document("Cloudflare", "triggers env workflows", "hosting:cloudflare", r"\.(?:toml|jsonc?)\b"),
    _document("Netlify", "functions context", "hosting:netlify", r"netlify[^/]*$"),
    _document("Render", "services projects", "hosting:render", r"render[^/]*$"),
    _document("Compose", "services", "compose.jobs:read"),
    _document("Azure Functions", "bindings", "azure.timers:function"),
    _document("Terraform plans", "planned_values terraform_version", "terraform.plan:read"),
    _document(
        "Terraform as JSON", "", "terraform.resources:read_json", r"\.(?:tf|tofu|tfvars)\.json$"
    ),
    _document("Serverless Framework", "provider", "aws.serverless:read"),
    _document(
        "Serverless Framework", "functions", "aws.serverless:read", r"serverless[^/]*$", b"schedule"
    ),
    _document("CloudFormation and SAM", "Resources", "aws.resources:template"),
    _document("OpenShift templates", "objects", "openshift:read"),
    _document(
        "Helm values", "", "helm.paths:loose_values", r"values[^/]*$|(?:^|/)(?:ci|values)/[^/]+$"
    ),
    _document("Kustomize and Flux", "", "kubernetes.manifests:read"),
    _document("Spring", "", "spring:read", r"(?:^|/)application[^/]*$"),
    _mapping("Kubernetes, Argo and Velero", "kind", "kubernetes.resources:read"),
    _mapping("bjw-s's app-template", "cronjob", "kubernetes.resources:app_template"),
    _mapping("CloudFormation and SAM", "Type", "aws.resources:resource"),
    _mapping("AWS's API and CLI", "ScheduleExpression", "aws.resources:api_object"),
    _mapping("Databricks", "quartz_cron_expression", "databricks:read"),
    _mapping("Databricks", "periodic", "databricks:periodic"),
    _mapping("Data Factory and Logic Apps", "recurrence", "azure.recurrences:read"),
    _mapping("Container Apps", "scheduleTriggerConfig", "azure.timers:container_job"),
    _mapping("KEDA", "desiredReplicas", "kubernetes.keda:read"),
    _mapping("Rundeck", "sequence", "rundeck:read"),
    _mapping("Ansible", "cron ansible.builtin.cron ansible.legacy.cron", "ansible.cron:read"),
    Recogniser(
        "Crontabs and timers in strings", Place.TEXT, (), _at("platforms.crontab.embedded:read")
    ),
    Recogniser("YAML in strings", Place.TEXT, (), _at("platforms.kubernetes.config_maps:read")),
)


_YAML_SIEVE = prefilter.yaml(RECOGNISERS)

# The first whose files include a path, and that claims it, reads it.
READERS = (
    Reader(
        "A chart's templates, `.tpl` files included",
        Files(("yaml", "yml"), r"(?:^|/)_[^/]*\.tpl$|templates/[^/]*\.tpl$", (".tpl",)),
        _at("platforms.helm.charts:read"),
        prefilter.either(_YAML_SIEVE, prefilter.any_of(b"kind: cron")),
        claims=_at("platforms.helm.paths:is_template"),
        users=_at("platforms.helm.users:of_file"),
    ),
    Reader(
        "YAML, and `Kustomization`",
        Files(("yaml", "yml"), r"(?:^|/)kustomization$", ("kustomization",)),
        _at("generic.walk:read_yaml"),
        _YAML_SIEVE,
        users=_at("platforms.kubernetes.manifests:users"),
        content=r"(?m)^[ \t-]*[\w:-]+:(?:\s|$)",
    ),
    Reader(
        "JSON, and `.renovaterc`",
        Files(("json", "jsonc", "json5"), r"(?:^|/)\.renovaterc$", ("renovaterc",)),
        _at("generic.walk:read_json"),
        prefilter.json,
        content=r'\A\s*(?:\[\s*)?\{\s*"',
    ),
    Reader("TOML", Files(("toml",)), _at("generic.walk:read_toml"), _YAML_SIEVE),
    Reader(
        "SQL, for pg_cron",
        Files(("sql",)),
        _at("platforms.pg_cron:read"),
        prefilter.any_of(b"cron.", b'cron".'),
        users=_at("platforms.pg_cron:users"),
        is_code=True,
    ),
    Reader(
        "Compose's `.env`",
        Files((), r"(?:^|/)\.env$", (".env",)),
        None,
        users=_at("platforms.compose.services:users"),
    ),
    Reader(
        "Terraform, OpenTofu, Terragrunt and Nomad",
        Files(("tf", "tofu", "tfvars", "hcl", "nomad")),
        _at("platforms.terraform.resources:read"),
        prefilter.hcl,
        users=_at("platforms.helm.users:of_file"),
        content=r'(?m)^(?:resource|module|job) +"',
    ),
    Reader(
        "A Terraform module's variables and data",
        Files(("tf", "tofu", "tfvars", "hcl", "json", "yaml", "yml")),
        None,
        users=_at("platforms.terraform.users:of_file"),
    ),
    Reader(
        "Bicep",
        Files(("bicep", "bicepparam")),
        _at("platforms.azure.bicep:read"),
        prefilter.hcl,
        claims=_at("platforms.azure.paths:is_deployed"),
        users=_at("platforms.azure.paths:users"),
        content=r"(?m)^(?:(?:resource|module) \w+ '|param \w+ )",
    ),
    Reader(
        "A Bicep file's parameters",
        Files(("json", "jsonc")),
        None,
        users=_at("platforms.azure.paths:users"),
    ),
    Reader(
        "Ansible's variables, inventories and `ansible.cfg`",
        Files(
            ("yaml", "yml", "ini"),
            r"(?:^|/)(?:(?:(?:group|host)_vars|inventor(?:y|ies))/[^/.]+|hosts|inventory|ansible\.cfg)$",
            ("_vars", "inventor", "hosts", "ansible.cfg"),
        ),
        None,
        users=_at("platforms.ansible.layout:users"),
    ),
    Reader(
        "`Dockerfile` and `Containerfile`",
        Files((), r"(?:^|[/.])(?:docker|container)file(?:[._-][^/]*)?$", ("erfile",)),
        _at("platforms.crontab.scripts:read"),
        may_write_jobs,
        claims=lambda _, path: not languages.language_of(path).name,
        users=_at("platforms.crontab.images:users"),
    ),
    Reader(
        "Program code",
        Files(tuple(languages.BY_ENDING)),
        _at("programs.reading:read"),
        _at("programs.table:may_hold_jobs"),
        claims=lambda _, path: bool(languages.language_of(path).name),  # and not a template of code
        users=_at("programs.users:of_code"),
        is_sure=lambda _: False,  # code past the limit is a bundle
        is_code=True,
    ),
    Reader(
        "Migrations in code, for pg_cron",
        Files(
            (),
            r"(?:^|/)migrat\w*/v?[0-9][^/]*\.(?:py|[jt]s|java|kt|go|rb|php|cs|exs)$",
            ("migrat",),
        ),
        None,
        users=_at("platforms.pg_cron:users"),
        is_code=True,
    ),
    Reader(
        "Shell scripts, and `entrypoint`",
        Files(("sh", "bash"), r"(?:^|[/_-])entrypoint$", ("entrypoint",)),
        _at("platforms.crontab.scripts:read"),
        may_write_jobs,
        users=_at("platforms.helm.users:of_file"),
        is_code=True,
    ),
    Reader(
        "`Jenkinsfile`",
        Files(("groovy",), r"jenkinsfile[^/]*$", ("jenkinsfile",), frozenset({"md", "txt", "png"})),
        _at("programs.jenkins:read"),
        prefilter.any_of(b"cron"),
        is_code=True,
    ),
    Reader(
        "Puppet",
        Files(("pp",)),
        _at("programs.puppet:read"),
        prefilter.any_of(b"cron"),
        is_code=True,
    ),
    Reader(
        "Spring's settings, npm's manifests and locks, `airflow.cfg`",
        Files(
            (),
            r"(?:^|/)(?:application[^/]*\.(?:ya?ml|properties)|package(?:-lock)?\.json|pnpm-lock\.yaml"
            r"|(?:yarn|bun)\.lock|airflow\.cfg|[^/]*(?:docker|container)file[^/]*)$",
            ("application", "package.", "-lock.", ".lock", "airflow.", "erfile"),
        ),
        None,
        users=_at("programs.users:of_settings"),
    ),
    Reader(
        "Rails' `config/`",
        Files(
            (),
            r"(?:config/application|environments/production|initializers/[^/]*)\.rb$",
            ("application", "production", "initializers"),
        ),
        None,
        users=_at("platforms.rails:users"),
    ),
    Reader(
        "systemd timers, and their drop-ins",
        Files(("timer",), r"\.timer\.d/[^/]+\.conf(?:\.\w+)?$", (".timer.d",)),
        _at("platforms.systemd:read"),
        prefilter.any_of(b"oncalendar"),
        users=_at("platforms.systemd:parts_of_unit"),
        content=r"(?m)^\[(?:Unit|Timer)]",
    ),
    Reader(
        "Spring's `application*.properties`",
        Files((), r"(?:^|/)application[^/]*\.properties(?:\.\w+)?$", ("application",)),
        _at("generic.walk:read_properties"),
    ),
    Reader(
        "CloudFormation", Files(("template",)), _at("generic.walk:read_yaml_or_json"), _YAML_SIEVE
    ),
    Reader(
        "Crontabs, with `cron` in their own or their folder's name",
        CRONTABS,
        _at("platforms.crontab.lines:read"),
        may_hold_jobs,
        content=r"(?m)^[ \t]*(?:[0-9*][^\s:]*[ \t]+[0-9*]|@[a-z]+[ \t])",
        is_sure=is_plainly_crontab,
    ),
)
_BY_WORD = [(word, n) for n, reader in enumerate(READERS) for word in reader.files.words]
_PATTERN_WORDS = lazy.regex("|".join(dict.fromkeys(re.escape(word) for word, _ in _BY_WORD)))


def readers_for(path: str) -> tuple[Reader, ...]:
    """This is asked of every file in a repository, and most are told by their ending alone."""
    folder, _, name = path.lower().rpartition("/")
    folder, endings = folder[folder.rfind("/") + 1 :], endings_of(name)
    by_name: tuple[int, ...] = ()
    if _is_telling(folder) or _PATTERN_WORDS.search(name):
        tail = join(folder, name)
        by_name = tuple(
            [n for word, n in _BY_WORD if word in tail and READERS[n].files.names(tail, endings)]
        )
    found = _readers(endings, by_name)
    if found and found[0].is_code and is_set_aside(path):
        return tuple([reader for reader in found if not reader.is_code])
    return found


@lru_cache(maxsize=4096)
def _is_telling(folder: str) -> bool:
    return _PATTERN_WORDS.search(folder) is not None


@lru_cache(maxsize=512)
def _readers(endings: tuple[str, ...], by_name: tuple[int, ...]) -> tuple[Reader, ...]:
    # What a template renders says more than its own ending does.
    first = [r for n, r in enumerate(READERS) if n in by_name or endings[0] in r.files.endings]
    return (*first, *(r for r in READERS if endings[-1] in r.files.endings and r not in first))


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
