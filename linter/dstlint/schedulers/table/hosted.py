"""Hosted services other than those of AWS."""

from dstlint.expressions import dialects, grammars, groc, renovate
from dstlint.schedulers.table.rows import documented, undocumented, unusual, utc_only
from dstlint.schedulers.traits import Case, Gap, Holds, Overlap, ZoneNames

_SEVERAL_MISSING = Case(
    "several runs in the gap",
    lambda calendar, transition: len(list(calendar.between(*transition.span))) > 1,
    Gap.UNKNOWN,
    Overlap.FIRST,
)

ROWS = (
    documented(
        "github-actions",
        "GitHub Actions",
        grammars.of(dialects.GitHub),
        Gap.END,
        Overlap.UNKNOWN,
        "GitHub workflow syntax",
    ),
    undocumented("dependabot", "Dependabot", grammars.dependabot, "Dependabot options reference"),
    utc_only(
        "azure-pipelines",
        "Azure Pipelines",
        grammars.of(dialects.AzurePipelines),
        "Azure Pipelines scheduled triggers",
    ),
    utc_only("circleci", "CircleCI", grammars.of(dialects.CircleCi), "CircleCI workflows guide"),
    utc_only("vercel", "Vercel", grammars.of(dialects.Vercel), "Vercel cron jobs"),
    undocumented(
        "vercel-schedules", "Vercel Schedules", grammars.of(dialects.Vercel), "Vercel schedules"
    ),
    utc_only(
        "cloudflare", "Cloudflare", grammars.of(dialects.Cloudflare), "Cloudflare cron triggers"
    ),
    utc_only("netlify", "Netlify", grammars.of(dialects.WithMacros), "Netlify scheduled functions"),
    utc_only("render", "Render", grammars.of(dialects.WithMacros), "Render cron jobs"),
    utc_only(
        "clever-cloud", "Clever Cloud", grammars.of(dialects.WithMacros), "Clever Cloud cron guide"
    ),
    utc_only("scalingo", "Scalingo", grammars.of(dialects.WithMacros), "Scalingo Scheduler guide"),
    utc_only(
        "azure-container-apps",
        "Container Apps",
        grammars.of(dialects.WithMacros),
        "Jobs in Azure Container Apps",
    ),
    undocumented(
        "azure-data-factory",
        "Data Factory",
        grammars.of(dialects.AzureRecurrence),
        "Data Factory schedule triggers",
    ),
    documented(
        "azure-logic-apps",
        "Logic Apps",
        grammars.of(dialects.AzureRecurrence),
        Gap.SHIFT,
        Overlap.UNKNOWN,
        "Logic Apps schedules for recurring triggers",
    ),
    documented(
        "renovate", "Renovate", renovate.parse, Gap.SKIP, Overlap.BOTH, "Renovate source"
    )._replace(holds=Holds.WINDOWS),
    undocumented(
        "cloud-scheduler", "Cloud Scheduler", grammars.cloud_scheduler, "Cloud Scheduler guide"
    ),
    undocumented("app-engine", "App Engine", groc.parse, "App Engine cron.yaml reference"),
    undocumented(
        "databricks", "Databricks", grammars.of(dialects.Quartz), "Databricks job schedules"
    )._replace(zone_names=ZoneNames.OFFSETS),
    documented(
        "prefect", "Prefect", grammars.prefect, Gap.SHIFT, Overlap.FIRST, "Prefect 3.10 source"
    )._replace(cases=(_SEVERAL_MISSING,), interval_keeps_hour=True, strays=unusual),
)
