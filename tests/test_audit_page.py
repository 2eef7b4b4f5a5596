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


class Page:
    def __init__(self, project, browser, *arguments):
        project.run("audit", *arguments, "--format", "html", "--output", "audit.html")
        browser.get((project.root / "audit.html").as_uri())
        self.browser, self.script = browser, browser.execute_script

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter(e => e.checkVisibility()).map(e => e.textContent)",
            selector,
        )

    def middle(self, selector, containing=""):
        return self.script(
            "const e = [...document.querySelectorAll(arguments[0])]"
            ".find(e => e.textContent.includes(arguments[1])); e.scrollIntoView();"
            "const r = e.getBoundingClientRect(); return r.x + r.width / 2",
            selector,
            containing,
        )

    def choose(self, name, value):
        from selenium.webdriver.support.select import Select

        Select(self.all(f"[name={name}]")[0]).select_by_value(value)

    @property
    def names(self):
        return self.texts(".jobs td:nth-child(2) b")

    @property
    def tiles(self):
        return self.texts(".tile")


@pytest.fixture
def page(project, browser):
    project.write(
        {
            "one/a.yaml": cron_job("30 2 * * *", NEW_YORK, "check-stock"),
            "one/b.yaml": cron_job("30 1 * * *", NEW_YORK, "backup"),
            "one/a.timer": f"[Unit]\nDescription=hourly\n[Timer]\nOnCalendar=*:00 {NEW_YORK}\n",
            "two/a.yaml": cron_job("* 2 * * *", NEW_YORK, "a-name-without-any-blank-" * 5),
            "two/crontab": "0 2 * * * /opt/unknown\n",
            "one/dstlint.toml": "",
            "two/dstlint.toml": "",
        }
    )
    browser.set_window_size(1280, 900)
    return Page(project, browser, "one", "two")


def test_both_passes_of_the_repeated_hour_are_labelled_and_drawn(page):
    page.all("nav a[href='#on-2026-11-01']")[0].click()
    night = "#on-2026-11-01"
    assert page.texts(f"{night} .axis text") == [
        *("00:00", "04:00Z", "01:00 1st", "05:00Z", "01:00 2nd", "06:00Z"),
        *("02:00", "07:00Z", "03:00", "08:00Z"),
    ]
    second = page.middle(f"{night} .axis text", "01:00 2nd")
    assert page.middle(f"{night} tbody text.lost") == pytest.approx(second, abs=2)
    assert "1 lost: 01:00 UTC-5 (06:00Z)" in page.texts(f"{night} tbody tr")[0]


def test_filters_move_the_counts_and_are_kept_in_the_address(page):
    assert page.tiles == ["2 lost", "0 doubled", "0 moved", "0 drifting"]
    page.choose("repo", "one")
    assert (page.tiles[0], page.texts("#count")) == ("1 lost", ["6 of 10 rows"])
    page.choose("effect", "doubled")
    assert (page.names, page.tiles[0]) == (["backup"], "0 lost")  # in a section that was closed
    page.browser.refresh()
    assert page.browser.current_url.endswith("?repo=one&effect=doubled")
    assert page.names == ["backup"]


@pytest.mark.parametrize(("text", "names"), [("check", {"check-stock"}), ("back", {"backup"})])
def test_text_matches_jobs_and_not_states_or_headings(page, text, names):
    from selenium.webdriver import ActionChains

    ActionChains(page.browser).send_keys("/", text).perform()
    assert set(page.names) == names


def test_back_restores_the_box_and_the_rows_together(page):
    before, box = page.names, page.all("[name=q]")[0]
    box.send_keys("backup")
    page.browser.get("about:blank")
    page.browser.back()
    assert (page.all("[name=q]")[0].get_property("value"), set(page.names)) == (
        "backup",
        {"backup"},
    )
    page.browser.back()
    assert (page.all("[name=q]")[0].get_property("value"), page.names) == ("", before)


def test_every_link_leads_somewhere(page):
    anchors = page.script("return [...document.links].map(link => link.hash)")
    assert len(anchors) > 8 and all(map(page.all, anchors))


def test_a_phone(page):
    size = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": True}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    assert page.script("return document.documentElement.scrollWidth") == 390
    assert min(cell.rect["width"] for cell in page.all("#on-2026-03-08 td")) > 340


def test_print_keeps_the_legend_and_opens_the_changes(page):
    page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    page.script("dispatchEvent(new Event('beforeprint'))")
    assert {"backup", "/opt/unknown"} <= set(page.names)
    # A printer drops backgrounds, and keeps what is drawn.
    fills = page.script(
        "return [...document.querySelectorAll('.legend rect')].map(e => getComputedStyle(e).fill)"
    )
    assert fills == ["rgb(251, 227, 176)"] * 2 and len(page.texts(".legend")) == 2
    page.script("dispatchEvent(new Event('afterprint'))")
    assert "backup" not in page.names


def test_hostile_names_stay_text(project, browser):
    jobs = (cron_job("0 2 * * *", NEW_YORK, json.dumps(name)) for name in HOSTILE)
    page = Page(project.write({"a.yaml": "---\n".join(jobs)}), browser)
    assert (browser.title, browser.get_log("browser"), page.names) == (
        "Clock-change audit",
        [],
        HOSTILE,
    )
    assert page.script("return performance.getEntriesByType('resource').length") == 0
