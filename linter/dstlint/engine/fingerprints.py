"""One finding for each place and rule, each with an identity that outlives edits around it."""

from collections import Counter
from collections.abc import Callable, Collection

from dstlint.base.paths import Project
from dstlint.engine.findings import Finding


def without_repeats(
    findings: list[Finding], once_a_file: Collection[str], is_preferred: Callable[[Finding], bool]
) -> list[Finding]:
    """In file order. Jobs can share a zone or an anchor, and one place needs one finding."""
    unique: dict[object, Finding] = {}
    for finding in sorted(findings, key=is_preferred, reverse=True):
        is_zone = finding.job is not None and finding.span != finding.job.span
        place = (finding.span.start, "" if is_zone else finding.message)
        unique.setdefault(
            (finding.path, finding.rule, finding.rule in once_a_file or place), finding
        )
    return sorted(unique.values(), key=lambda finding: (finding.path, finding.span.start))


def fingerprinted(findings: list[Finding], project: Project) -> list[Finding]:
    """Baselines store these, so what goes into them must not change."""
    if not findings:
        return findings
    from hashlib import sha256

    seen: Counter[tuple[str, ...]] = Counter()
    marked = []
    for finding in findings:
        key = (project.from_root(finding.path), *finding.identity)
        seen[key] += 1  # a second identical job is a finding of its own
        text = "\0".join((*key, str(seen[key])))
        digest = sha256(text.encode(errors="backslashreplace")).hexdigest()
        marked.append(finding._replace(fingerprint=digest[:32]))
    return marked
