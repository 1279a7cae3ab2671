import os
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import sync_playwright

from benchmark.analysis.contrast import contrast, describe
from tests.support.studies import HOSTILE

pytestmark = pytest.mark.xdist_group("report")
NO_BACKGROUND_TRAFFIC = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser(tool):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=tool("google-chrome", "chromium"),
            args=NO_BACKGROUND_TRAFFIC,
            chromium_sandbox=os.getuid() != 0,
        )


@pytest.fixture
def page(browser):
    """Offline. Any script error, such as that of an injected script, or request fails the test."""
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", faults.append)
    page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
    yield page
    page.close()
    assert not faults


def test_the_leaderboard_sorts_by_number_and_by_name(page, report):
    page.goto((report / "index.html").as_uri())
    table = page.locator("#leaderboard")

    def column(number):
        return table.locator("tbody").first.locator(f"td:nth-child({number})").all_inner_texts()

    assert column(2)[0] == HOSTILE
    ranked = column(3)
    for expected in (ranked, ranked[::-1]):  # as text, 100.00 would sort below 95.00
        table.get_by_role("button", name="F1").first.click()
        assert column(3) == expected
    table.get_by_role("button", name="Run").click()
    assert column(2)[1:3] == ["bad", "contextad-x"]


@pytest.mark.parametrize(("width", "medium"), [(360, "screen"), (720, "print")])
def test_the_page_fits_a_phone_and_paper(width, medium, page, report):
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(media=medium)
    page.goto((report / "index.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 7


def test_every_link_of_the_site_leads_somewhere(page, report):
    page.goto((report.parent / "index.html").as_uri())
    for next_page in ("test", "Errors (local)", "The report", "All data sets"):
        for address in page.evaluate("[...document.links].map(link => link.href)"):
            file, _, anchor = unquote(address).removeprefix("file://").partition("#")
            assert Path(file).is_file() and (not anchor or page.locator(f"#{anchor}").count())
        tables, downloads = page.locator("table"), page.get_by_role("link", name="CSV")
        assert tables.count() == downloads.count()
        page.get_by_role("link", name=next_page, exact=True).click()
    assert page.locator("h1").inner_text() == "adbench: methods across data sets"


def test_any_two_runs_are_compared_as_the_command_compares_them(page, report, judge):
    page.goto((report / "index.html").as_uri())
    for pair in (("bad", HOSTILE), ("contextad-x", "sentence_combination-x")):
        for name, run in zip(("first", "second"), pair, strict=True):
            page.select_option(f"#pair [name={name}]", run)
        shown = page.locator("#contrast li").all_inner_texts()
        assert shown == describe(contrast(judge, *pair), *pair)


def test_on_a_phone_the_navigation_and_row_names_stay_in_view(page, report):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto((report / "index.html").as_uri())
    name = page.locator("#leaderboard td.name").nth(1)
    name.scroll_into_view_if_needed()
    page.evaluate("document.getElementById('leaderboard').parentElement.scrollLeft = 400")
    assert 0 <= name.bounding_box()["x"] < 30 and page.locator("nav").bounding_box()["y"] == 0
    assert page.get_by_text("The table scrolls sideways").first.is_visible()


def test_the_error_browser_keeps_its_filters_in_the_address(page, report):
    page.goto((report / "errors.html").as_uri())
    page.select_option("#first", "bad")
    page.click("#more")
    page.get_by_role("link", name="The report").click()
    for come_back in (page.go_back, page.reload):
        come_back()
        assert (page.input_value("#first"), page.locator("article").count()) == ("bad", 200)
    page.click("#more")
    assert page.locator("article").count() == 280 and page.locator("#more").is_hidden()
    page.select_option("#show", "disagree")
    assert page.inner_text("#count").startswith("Choose a second method")


def test_the_error_browser_filters(page, report):
    page.goto((report / "errors.html").as_uri())
    cards = page.locator("article")
    page.select_option("#first", "sentence_combination-x")
    assert cards.count() == 30 and cards.first.inner_text().count(HOSTILE) == 2
    page.select_option("#second", "interpretation_combination-x")
    assert cards.count() == 21
    page.fill("#acronym", "e")
    assert page.locator("mark").all_inner_texts() == ["E"] * 5
    page.fill("#acronym", "")
    page.select_option("#show", "all")
    page.click("#more")
    assert (cards.count(), page.inner_text("#count")) == (200, "300 of 300 test examples")
