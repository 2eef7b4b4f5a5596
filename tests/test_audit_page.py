"""The HTML audit, driven in a real browser."""

import json
import os
import shutil

import pytest

from samples import NEW_YORK, cron_job

HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "</td></table><script>document.title='x'</script>",
    '" autofocus onfocus="alert(1)',
]


@pytest.fixture
def browser(tmp_path):
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = (
        "headless disable-gpu disable-quic no-first-run disable-background-networking"
        " disable-component-update disable-sync"
    )
    for flag in [
        *flags.split(),
        f"user-data-dir={tmp_path / 'profile'}",
        *["no-sandbox"] * (os.geteuid() == 0),
    ]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as session:
        yield session


def test_a_thousand_schedules_with_hostile_names(project, browser):
    from selenium.webdriver import ActionChains, Keys

    names = HOSTILE + [f"job-{number:04}" for number in range(997)]
    jobs = (
        cron_job(f"{n % 60} {n % 4} * * *", NEW_YORK, json.dumps(name))
        for n, name in enumerate(names)
    )
    project.write({"a.yaml": "---\n".join(jobs)}).run(
        "audit", "--format", "html", "--output", "audit.html"
    )
    browser.get((project.root / "audit.html").as_uri())

    def visible_rows():
        return browser.execute_script(
            "return [...document.querySelectorAll('tbody tr')].filter(r =>"
            " r.checkVisibility()).length"
        )

    assert browser.title == "Clock-change audit"
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert visible_rows() == 1500
    assert [
        cell.text
        for cell in browser.find_elements(
            "css selector", ".list tbody tr:nth-child(-n+3) td:first-child"
        )
    ] == HOSTILE

    ActionChains(browser).send_keys("/", "job-0003 lost").perform()
    assert (visible_rows(), browser.find_element("id", "count").text) == (1, "1 of 1500 rows")
    row = browser.find_element("css selector", ".night tbody tr:not([hidden])")
    band, mark = (
        row.find_element("css selector", shape).rect for shape in ("rect", "circle.intended")
    )
    assert band["x"] < mark["x"] + mark["width"] / 2 < band["x"] + band["width"]
    assert row.find_elements("css selector", "circle.actual") == []

    ActionChains(browser).send_keys(Keys.TAB, Keys.ENTER).perform()
    assert visible_rows() == 0
