import os
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmark.analysis.contrast import contrast, describe
from benchmark.analysis.evaluation import evaluate
from tests.conftest import ROOT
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
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 8


def test_every_link_of_the_site_leads_somewhere(page, report):
    page.goto((report.parent / "index.html").as_uri())
    for next_page in ("test", "All data sets"):
        for address in page.evaluate("[...document.links].map(link => link.href)"):
            file, _, anchor = unquote(address).removeprefix("file://").partition("#")
            assert Path(file).is_file() and (not anchor or page.locator(f"#{anchor}").count())
        tables, downloads = page.locator("table"), page.locator("a[href$='.csv']")
        assert tables.count() == downloads.count()
        page.get_by_role("link", name=next_page, exact=True).click()
        page.wait_for_load_state()  # A click returns before the next page has been read.
    assert page.locator("h1").inner_text() == "adbench: methods across data sets"


def test_any_two_runs_are_compared_as_the_command_compares_them(page, report, judge):
    results = evaluate(judge)
    page.goto((report / "index.html").as_uri())
    for pair in (("bad", HOSTILE), ("contextad-x", "sentence_combination-x")):
        for name, run in zip(("first", "second"), pair, strict=True):
            page.select_option(f"#pair [name={name}]", run)
        shown = page.locator("#contrast li").all_inner_texts()
        found = contrast(judge, *pair).model_copy(update={"corrected_p": results.p_value(*pair)})
        assert shown == describe(found, *pair)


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


def test_what_a_run_beats_does_not_depend_on_the_order_of_the_rows(page, report):
    page.goto((report / "index.html").as_uri())
    rows = page.locator("#leaderboard tbody").first.locator("tr")
    before = sorted(rows.all_inner_texts())
    page.locator("#leaderboard").get_by_role("button", name="Run").click()
    assert sorted(rows.all_inner_texts()) == before and "below" not in "".join(before)
    beaten = {row.split("\t")[0]: row.split("\t")[-1] for row in before}
    assert (beaten["4"], beaten["5"]) == ("5", "none")


def test_a_comparison_has_both_p_values_one_answer_and_an_address(page, report):
    page.goto((report / "index.html").as_uri())
    page.select_option("#pair [name=first]", "contextad-x")
    page.select_option("#pair [name=second]", "bad")
    answer, _, p_values, *_ = page.locator("#contrast li").all_inner_texts()
    assert answer == "contextad-x is significantly better than bad."
    assert "not corrected: p" in p_values and "Corrected for all pairs" in p_values
    address = page.url
    page.select_option("#pair [name=second]", "sentence_combination-x")
    for come_back in (page.go_back, lambda: page.goto("about:blank") or page.goto(address)):
        come_back()
        expect(page.locator("#contrast li").first).to_have_text(answer)
    expect(page.locator("#pair")).to_be_in_viewport()


@pytest.mark.parametrize("profile", ["laptop", "sdu22-spanish"])
def test_a_published_leaderboard_fits_1280_pixels_with_lesser_columns_on_request(profile, page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((ROOT / "reports" / profile / "index.html").as_uri())
    table = page.locator("#leaderboard")
    assert table.evaluate("table => table.offsetWidth <= table.parentElement.clientWidth")
    expect(table.get_by_role("button", name="Precision")).to_be_hidden()
    page.get_by_label("Also show").check()
    expect(table.get_by_role("button", name="Precision")).to_be_visible()


def test_the_front_pages_first_screen_has_the_finding_and_its_limits(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto((ROOT / "reports/index.html").as_uri())
    for words in ("the sentence tower", "verdict is", "neither confirm nor refute"):
        expect(page.get_by_text(words).first).to_be_in_viewport(ratio=1)


def test_the_focus_is_visible_and_stays_where_the_reader_was(page, report):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto((report / "index.html").as_uri())
    buttons = page.locator("#leaderboard th button")
    buttons.last.focus()
    for key in ("Shift+Tab",) * 3 + ("Enter",):
        page.keyboard.press(key)
    focused, names = page.locator(":focus"), page.locator("#leaderboard th.name").bounding_box()
    assert (
        focused.evaluate("x => x.closest('th').ariaSort && getComputedStyle(x).outlineWidth")
        == "3px"
    )
    assert focused.bounding_box()["x"] >= names["x"] + names["width"] - 1
    page.goto((report / "errors.html").as_uri())
    page.select_option("#first", "bad")
    page.locator("#more").press("Enter")
    expect(page.locator("article").nth(100)).to_be_focused()


@pytest.mark.parametrize(("theme", "page_colour"), [("light", "255"), ("dark", "20")])
def test_the_page_follows_the_readers_theme(theme, page_colour, page, report):
    page.emulate_media(color_scheme=theme)
    page.goto((report / "index.html").as_uri())
    for part in ("body", "nav", "#leaderboard td.name"):
        expect(page.locator(part).first).to_have_css(
            "background-color", f"rgb({', '.join([page_colour] * 3)})"
        )
    assert ("invert" in page.locator("img").first.evaluate("x => getComputedStyle(x).filter")) == (
        theme == "dark"
    )
