"""Kustomize, Flux and systemd's drop-ins."""

import pytest

from samples import NEW_YORK, cron_job

BASE = {"base/job.yaml": cron_job(zone=None), "base/kustomization.yaml": "resources: [job.yaml]\n"}
PATCH = "apiVersion: batch/v1\nkind: CronJob\nmetadata: {name: job}\nspec: {%s}\n"
FLUX = (
    "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a}\nspec:\n"
)


def overlay(folder, spec):
    return {
        f"{folder}/kustomization.yaml": "resources: [../base]\npatches: [{path: p.yaml}]\n",
        f"{folder}/p.yaml": PATCH % spec,
    }


def test_each_overlay_is_an_instance_and_reports_its_own_change(project):
    project.commit(
        BASE
        | overlay("us", f"timeZone: {NEW_YORK}")
        | overlay("late", "schedule: 0 23 * * *")
        | overlay("test", "suspend: true")
    )
    assert sorted(project.jobs()) == [
        f"base/job.yaml:6 30 2 * * * {NEW_YORK}",
        "base/job.yaml:6 30 2 * * * UTC off",
        "late/p.yaml:4 0 23 * * * UTC",
    ]
    for named in ("us/p.yaml", "us/kustomization.yaml", "base/job.yaml"):
        assert project.places(named) == ["base/job.yaml:6 dst-gap"]
    assert project.places("late/p.yaml") == []


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"base/kustomization.yaml": "resources: [job.yaml, ../a]\n"}, "circular"),
        ({"a/p.yaml": PATCH % "timeZone: ["}, "a patch is not understood"),
        ({"a/kustomization.yaml": "resources: [../base]\npatches: [\n"}, "cannot be read"),
        (
            {
                "a/kustomization.yaml": "resources: [../base]\nreplacements:\n"
                "- targets: [{select: {kind: CronJob}, fieldPaths: [spec.timeZone]}]\n"
            },
            "a replacement",
        ),
    ],
)
def test_an_overlay_that_is_not_understood_leaves_its_job_unchecked(project, files, reason):
    project.write(BASE | overlay("a", "suspend: false") | files)
    [job] = [job for job in project.jobs() if job.startswith("base/")]
    assert reason in job


def test_flux_substitutes_after_the_build(project):
    def flux(values):
        return f"{FLUX}  path: ./base\n  postBuild: {values}\n"

    project.commit(
        BASE
        | {
            "base/job.yaml": cron_job(zone="${ZONE:=UTC}"),
            "clusters/a/apps.yaml": flux(f"{{substitute: {{ZONE: {NEW_YORK}}}}}"),
            "clusters/b/apps.yaml": flux("{substitute: {OTHER: x}}"),
            "clusters/c/apps.yaml": flux("{substituteFrom: [{kind: Secret, name: s}]}"),
            "clusters/d/apps.yaml": flux("{substituteFrom: [{kind: ConfigMap, name: m}]}"),
            "clusters/d/m.yaml": "kind: ConfigMap\nmetadata: {name: m}\ndata: {ZONE: Asia/Tokyo}\n",
        }
    )
    assert [row[3] or row[4] for row in project.inventory()] == [
        NEW_YORK,
        "UTC",
        "zone templated",
        "Asia/Tokyo",
    ]
    assert project.places("clusters/a/apps.yaml") == ["base/job.yaml:6 dst-gap"]
    assert "base/job.yaml:6 30 2 * * * Asia/Tokyo" in project.jobs("clusters/d/m.yaml")


@pytest.mark.parametrize(
    ("line", "state"), [("OnCalendar=", " off"), ("OnBootSec = ", " off"), ("OnBootSec=5", "")]
)
def test_a_drop_in_can_clear_a_timer(project, line, state):
    timer = "[Timer]\nOnCalendar=02:30 UTC\n"
    project.write(
        {"a.timer": timer, "a.timer.d/1.conf": f"[Timer]\n{line}\n", "a.timer.d/2.conf": timer}
    )
    assert project.jobs() == [f"a.timer:2 02:30 UTC UTC{state}", "a.timer.d/2.conf:2 02:30 UTC UTC"]
