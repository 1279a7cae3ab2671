import csv
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from benchmark.analysis.evaluation import evaluate
from benchmark.core.prepared import with_candidates
from stages.error_browser import error_browser
from tests.conftest import ROOT
from tests.support.studies import DICTIONARY, HOSTILE, corrected_p, make_judge, rows, wrong_on

pytestmark = pytest.mark.xdist_group("report")
RANGE = re.compile(r"(\d+)(?: to (\d+))?")
SEVEN = ["Table 3", "Figure 4", "Table 4", "Figure 7", "Table 5", "Table 6", "Figure 8"]
DEFINITIONS = {
    "tower": "two networks, or towers",
    "[Aa]lpha": "Alpha is the sentence tower's weight",
    r"Num\b": "until it has at least Num",
}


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
    for next_page in ("test", "All data sets"):
        for address in page.evaluate("[...document.links].map(link => link.href)"):
            file, _, anchor = unquote(address).removeprefix("file://").partition("#")
            assert Path(file).is_file() and (not anchor or page.locator(f"#{anchor}").count())
        tables, downloads = page.locator("table"), page.locator("a[href$='.csv']")
        assert tables.count() == downloads.count()
        page.get_by_role("link", name=next_page, exact=True).click()
        page.wait_for_load_state()  # A click returns before the next page has been read.
    assert page.locator("h1").inner_text() == "adbench: ContextAD recreated, and methods compared"


def test_any_two_runs_are_compared_as_the_command_compares_them(page, report, judge):
    results = evaluate(judge)
    page.goto((report / "index.html").as_uri())
    for pair in (("bad", HOSTILE), ("contextad-x", "sentence_combination-x")):
        for name, run in zip(("first", "second"), pair, strict=True):
            page.select_option(f"#pair [name={name}]", run)
        shown = page.locator("#contrast li").all_inner_texts()
        found = judge.contrast(*pair).model_copy(
            update={"corrected_p": corrected_p(results, *pair)}
        )
        assert shown == found.describe(*pair)


def test_on_a_phone_the_row_names_stay_in_view(page, report):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto((report / "index.html").as_uri())
    name = page.locator("#leaderboard td.name").nth(1)
    name.scroll_into_view_if_needed()
    page.evaluate("document.getElementById('leaderboard').parentElement.scrollLeft = 400")
    assert 0 <= name.bounding_box()["x"] < 30
    assert page.locator("section:has(#leaderboard) .hint").is_visible()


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
    assert cards.count() == 200 and page.inner_text("#count").startswith("300 of 300 test")


def test_what_a_run_beats_does_not_depend_on_the_order_of_the_rows(page, report):
    page.goto((report / "index.html").as_uri())
    rows = page.locator("#leaderboard tbody").first.locator("tr")
    before = sorted(rows.all_inner_texts())
    page.locator("#leaderboard").get_by_role("button", name="Run").click()
    assert sorted(rows.all_inner_texts()) == before and "below" not in "".join(before)
    beaten = {row.split("\t")[0]: row.split("\t")[-2] for row in before}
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
    for words in ("training examples, the sentence", "neither confirm nor refute", "best methods"):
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


def test_whom_a_run_beats_sorts_by_their_number(page):
    page.goto((ROOT / "reports/laptop/index.html").as_uri())
    button = page.locator("#leaderboard").get_by_role("button", name="Significantly better")
    button.click()
    place = button.evaluate("x => x.parentElement.cellIndex") + 1
    cells = page.locator("#leaderboard tbody").first.locator(f"td:nth-child({place})")
    counts = [
        sum(int(last or first) - int(first) + 1 for first, last in RANGE.findall(text))
        for text in cells.all_inner_texts()
    ]
    assert counts == sorted(counts, reverse=True) and counts[0] > 9


@pytest.mark.parametrize(
    ("address", "answer"), [("index.html?", "#contrast"), ("errors.html#", "#count")]
)
@pytest.mark.parametrize("runs", ["first=gone&second=bad", "first=bad&second=gone"])
def test_an_address_with_an_unknown_run_says_so(address, answer, runs, page, report):
    page.goto(f"{report.as_uri()}/{address}{runs}")
    assert page.inner_text(answer).startswith("The run gone is unknown")
    assert not page.locator("article").count()


@pytest.mark.parametrize("file", ["index.html", "laptop/index.html"])
def test_on_a_phone_the_whole_menu_shows_and_figures_can_be_read(file, page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto((ROOT / "reports" / file).as_uri())
    for link in page.locator("nav a").all():
        expect(link).to_be_in_viewport(ratio=1)
    # Figures are rendered at 200 pixels an inch, and their smallest text has 7 points.
    sizes = page.evaluate("[...document.images].map(x => 7 / 72 * 200 * x.width / x.naturalWidth)")
    assert min(sizes) >= 10 and page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("file", ["index.html", "laptop/index.html"])
def test_the_seven_and_the_ranking_come_before_any_verdict_and_after_their_terms(file, page):
    page.goto((ROOT / "reports" / file).as_uri())
    titles = page.locator("h3").all_inner_texts()
    assert [title.partition(".")[0] for title in titles[:7]] == SEVEN
    text = page.inner_text("body").partition(page.inner_text("h1"))[2]
    assert text.index("Figure 8") < text.index("Verdict")
    for term, definition in DEFINITIONS.items():
        start = text.index(definition)
        assert start <= re.search(term, text).start() < start + len(definition), term


def test_the_front_page_has_one_line_for_a_data_set_and_a_whole_csv(page):
    page.goto((ROOT / "reports/index.html").as_uri())
    lines = page.locator("li", has_text=re.compile("^SciAD.*best on validation"))
    assert lines.count() == 1 and "not significantly better than" in lines.inner_text()
    with (ROOT / "reports/assets/official-f1.csv").open() as file:
        rows = {row["Method"]: row for row in csv.DictReader(file)}
    assert rows["AcroBERT"]["gladis-uad, per-class F1"] == "88.80"


def test_a_narrow_window_stands_by_its_row(page):
    page.goto((ROOT / "reports/laptop/index.html").as_uri())
    row = page.locator("#leaderboard tr", has_text="sentence_combination-minilm")
    assert "reads only 4 words on each side" in row.inner_text()


def test_the_error_browser_names_its_seed_and_has_every_other(page, tmp_path):
    judge = make_judge(tmp_path, {"a": [wrong_on(10), wrong_on(25)], "b": wrong_on(5)})
    test = with_candidates(rows("test"), DICTIONARY)
    (tmp_path / "errors.html").write_text(error_browser("", test, judge))
    page.goto((tmp_path / "errors.html").as_uri())
    assert page.inner_text("#count").startswith(
        "10 of 300 test examples, for a, seed 0. The report"
    )
    page.select_option("#seed", "1")
    page.reload()
    assert page.inner_text("#count").startswith("25 of 300 test examples, for a, seed 1.")
    page.select_option("#first", "b")
    assert page.inner_text("#count") == "5 of 300 test examples, for b, seed 0."


def test_the_report_links_to_the_error_browser_where_it_exists(page, report):
    page.goto((report / "index.html").as_uri())
    page.get_by_role("link", name="Error browser").click()
    expect(page.locator("#seed")).to_be_visible()
