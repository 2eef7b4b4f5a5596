"""A finding as one line, for the formats that have no excerpt."""

from collections import defaultdict
from collections.abc import Iterable

from dstlint.engine.findings import Finding
from dstlint.engine.rules import RULE
from dstlint.reports.escaping import printable

_INSTANCES_NAMED = 5


def subject(finding: Finding) -> str:
    """The job's name, and the instances that have the finding."""
    name, instances = finding.job.name[:100] if finding.job else "", finding.instances
    names = [instance[:100] for instance in instances[:_INSTANCES_NAMED]]
    if len(instances) > len(names):
        names.append(f"{len(instances) - len(names)} more")
    if not names or name in names:
        return ", ".join(names) or name
    return f"{name} [{', '.join(names)}]".lstrip()


def told_together(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Each finding, followed by those on the same job that say much the same."""
    groups: dict[object, list[Finding]] = defaultdict(list)
    for finding in findings:
        rule = RULE[finding.rule].shares_annotation_with or finding.rule
        groups[rule, finding.span, finding.job.key if finding.job else finding.message].append(
            finding
        )
    return list(groups.values())


def statement(finding: Finding) -> str:
    name = subject(finding)
    return printable(f"{name}: {finding.message}" if name else finding.message)


def with_help(finding: Finding) -> str:
    return f"{statement(finding)}. Help: {printable(finding.help)}"
