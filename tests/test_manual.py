"""What the README and the manual say of the committed results."""

import json
import re

import pytest

from adbench.showing.finished_profiles import OVERVIEW_FILE, overview
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_table_is_that_of_metrics_json():
    metrics = json.loads((ROOT / "reports/laptop/metrics.json").read_text())
    runs = json.loads((ROOT / "reports/laptop/results.json").read_text())["runs"]
    rows = re.findall(
        r"^\| `([\w-]+)`.*?\| (\d.*) \|$", (ROOT / "README.md").read_text(), re.MULTILINE
    )
    assert len(rows) >= 5
    for name, figures in rows:
        minutes = runs[name]["expense"]["cpu_seconds"] / 60
        assert (
            figures
            == f"{metrics[name]['f1']:.2f} | {metrics[name]['accuracy']:.2f} | {minutes:.1f}"
        )


def test_the_comparison_across_data_sets_is_current(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert OVERVIEW_FILE.read_text() == overview(), "Run `adbench compare`."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_in_the_manual_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
