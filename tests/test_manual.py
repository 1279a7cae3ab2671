"""What the README and the manual say of the committed results."""

import json
import re
from collections import Counter

import pytest

from adbench.showing.finished_profiles import OVERVIEW_FILE, overview
from benchmark.analysis.fusion import Fusion
from benchmark.analysis.results import Results
from benchmark.core.yaml_files import read_yaml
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


def test_the_readmes_findings_are_those_of_the_report():
    results = Results.read(ROOT / "reports/laptop/results.json")
    readme = " ".join((ROOT / "README.md").read_text().split())
    counts = Counter(claim.verdict for claim in results.claims)
    assert (
        f"{counts['contradicted']} of the paper's claims are contradicted here, "
        f"{counts['inconclusive']} are inconclusive and {counts['not tested']} is not tested"
    ) in readme
    towers, cross_encoder, fusion, *_ = (claim.findings for claim in results.claims)
    assert all(finding.difference.value < 0 for finding in towers)
    assert all(finding.difference.value > 0 for finding in cross_encoder + fusion)
    assert [f.subject for f in cross_encoder + fusion if f.verdict == "supported"] == ["tiny"]
    choices = Fusion.read(ROOT / "reports/laptop/fusion.json").choices
    whole = [c for c in choices if c.encoder in ("tiny", "minilm") and not c.num]
    assert f"a weight of at most {max(c.sentence_weight for c in whole)}," in readme
    smallest = results.learning_curve[0].gap_change
    assert smallest.low < 0 < smallest.high


def test_the_readmes_sdu22_figures_are_those_of_metrics_json():
    french, spanish = (
        json.loads((ROOT / f"reports/sdu22-{name}/metrics.json").read_text())[
            "substitution_with_encoder"
        ]
        for name in ("french", "spanish")
    )
    readme = " ".join((ROOT / "README.md").read_text().split())
    assert f"F1 {french['f1']:.2f} in French and {spanish['f1']:.2f} in Spanish" in readme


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


def test_the_table_of_tries_is_that_of_the_stored_search():
    tries = json.loads((ROOT / "reports/laptop/search.json").read_text())["tries"]
    text = (ROOT / "docs/methods.md").read_text().partition("| Try |")[2].partition("\n\n")[0]
    columns = list(
        zip(*(re.findall(r"\d\d\.\d", line) for line in text.splitlines()[2:]), strict=True)
    )
    methods = read_yaml(ROOT / "profiles/laptop/search.yaml")["tiny"]["methods"]
    assert columns == [
        tuple(f"{each['validation']['f1']:.1f}" for each in tries if each["method"] == method)
        for method in methods
    ]


def test_the_manuals_example_is_the_method_itself():
    code = (ROOT / "baselines/embedding_similarity.py").read_text().partition('"""\n\n')[2]
    assert f"```python\n{code}```" in (ROOT / "docs/adding-a-method.md").read_text()
