"""One finding for each place and rule, each with an identity that outlives edits around it."""

from collections import Counter, defaultdict
from collections.abc import Callable

from dstlint.engine.findings import Finding
from dstlint.engine.rules import RULE


def shared(findings: list[Finding], is_preferred: Callable[[Finding], bool]) -> list[Finding]:
    """In file order. Instances can share an expression and jobs a zone, and so a finding."""
    groups: dict[object, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=is_preferred, reverse=True):
        is_zone = finding.job is not None and finding.span != finding.job.span
        place = (finding.span.start, "" if is_zone else finding.message)
        groups[finding.path, finding.rule, RULE[finding.rule].once_a_file or place].append(finding)
    merged = (
        group[0]._replace(jobs=tuple(job for finding in group for job in finding.jobs))
        if len(group) > 1
        else group[0]
        for group in groups.values()
    )
    return sorted(merged, key=lambda finding: (finding.path, finding.span.start))


def fingerprinted(
    findings: list[Finding], path_of: Callable[[Finding], str] = lambda finding: finding.path
) -> list[Finding]:
    seen: Counter[tuple[str, ...]] = Counter()
    marked = []
    for finding in findings:
        key = (path_of(finding), *finding.identity)
        seen[key] += 1  # a second identical job is a finding of its own
        marked.append(finding._replace(unique="\0".join((*key, str(seen[key])))))
    return marked
