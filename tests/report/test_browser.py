import os
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from benchmark.core.prepared import with_candidates
from benchmark.report.error_browser import error_browser
from tests.support.studies import DICTIONARY, HOSTILE, rows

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


def test_the_error_browser_filters(page, judge, tmp_path):
    test = with_candidates(rows("test"), DICTIONARY)
    examples = [
        replace(e, text=f"{e.text} {HOSTILE}", candidates=(e.candidates[0], HOSTILE))
        for e in test.examples
    ]
    (tmp_path / "errors.html").write_text(
        error_browser("", replace(test, examples=examples), judge)
    )
    page.goto((tmp_path / "errors.html").as_uri())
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
