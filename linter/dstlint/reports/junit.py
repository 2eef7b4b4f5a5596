"""JUnit XML: a test case for each schedule, failed by its findings or skipped if not checked."""

from collections import defaultdict
from xml.etree import ElementTree as xml

from dstlint.base.source import Span
from dstlint.engine.findings import Finding, Report
from dstlint.reports import wording
from dstlint.reports.escaping import printable
from dstlint.times.zones import TZDATA


def render(report: Report) -> str:
    suite = xml.Element("testsuite", name="dstlint")
    xml.SubElement(
        xml.SubElement(suite, "properties"), "property", name="tzdata", value=TZDATA.version
    )
    by_job: dict[object, list[Finding]] = defaultdict(list)
    for finding in report.shown:
        for key in [job.key for job in finding.jobs] or (finding.fingerprint,):
            by_job[key].append(finding)
    for job in report.schedules:
        case = _case(suite, job.span, job.full_name)
        if job.key in by_job:
            _fail(case, by_job.pop(job.key))
        elif not job.checked:
            xml.SubElement(case, "skipped", message=printable(f"not checked: {job.reason}"))
    for findings in by_job.values():
        _fail(_case(suite, findings[0].span, findings[0].rule), findings)
    for error in report.errors:
        xml.SubElement(
            xml.SubElement(suite, "testcase", name="dstlint"), "error", message=printable(error)
        )
    counted = {
        "tests": "testcase",
        "failures": "*/failure",
        "errors": "*/error",
        "skipped": "*/skipped",
    }
    totals = {name: str(len(suite.findall(path))) for name, path in counted.items()}
    suite.attrib.update(totals)
    suites = xml.Element("testsuites", totals)
    suites.append(suite)
    xml.indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml.tostring(suites, "us-ascii").decode()}\n'


def _case(suite: xml.Element, span: Span, name: str) -> xml.Element:
    path = printable(span.path)
    label = printable(f"{name} (line {span.line})".lstrip())
    return xml.SubElement(
        suite, "testcase", classname=path, name=label, file=path, line=str(span.line)
    )


def _fail(case: xml.Element, findings: list[Finding]) -> None:
    rules = ", ".join(finding.rule for finding in findings)
    failure = xml.SubElement(case, "failure", type=rules, message=wording.statement(findings[0]))
    failure.text = "\n".join(f"{f.level}[{f.rule}]: {wording.with_help(f)}" for f in findings)
