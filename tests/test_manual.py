"""What the README and the manual say of the committed results."""

import json
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from adbench.profiles import profile_named
from benchmark.analysis.doubts import IMPROVING
from benchmark.analysis.results import Results
from benchmark.analysis.run_names import BINARY, FUSED, INTERPRETATION, SENTENCE
from benchmark.core.run_files import TrainingRecord
from benchmark.core.yaml_files import read_yaml
from benchmark.report.output import write_report
from stages.opening import Opened
from stages.parameters.profile import Profile
from stages.report import front_page
from tests.conftest import ROOT
from tests.speed import scale
from tests.support.readme import with_current_tables

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
README = " ".join(PAGES[0].read_text().split())


def test_the_readmes_tables_are_those_of_the_stored_results():
    text = PAGES[0].read_text()
    assert text == with_current_tables(text), "Run `python -m tests.support.readme`."


def test_the_readmes_findings_follow_from_its_table():
    lines = re.findall(r"(?m)^\| (?:Abstracts|SciAD) \| [^`].*", PAGES[0].read_text())
    rows = [[re.findall(r"[-+]\d+\.\d", x) for x in line.split(" | ")[4:]] for line in lines]
    leads, over_cross_encoder, over_bm25 = zip(*rows, strict=True)
    assert len(leads) >= 6 and all(value.startswith("-") for value, _, _ in leads)
    assert all(float(found[1]) < 0 for found in over_cross_encoder if found)
    wins = [line for line, x in zip(lines, over_bm25, strict=True) if x and float(x[1]) > 0]
    assert [line.split(" | ")[1] for line in wins] == ["MiniLM"]
    assert "contradict" not in README


def test_what_the_readme_says_of_data_and_steps_is_in_the_learning_curve():
    tenth, longer, *_ = Results.read(ROOT / "reports/abstracts/results.json").learning_curve
    data, steps = tenth.gap_change, tenth.further_changes["40 epochs"]
    assert "its deficit by {:.1f} points ({:.1f} to {:.1f})".format(*data) in README
    assert "steps alone give {:.1f} ({:.1f} to {:.1f})".format(*steps) in README
    assert "examples then {:.1f} ({:.1f} to {:.1f})".format(*longer.gap_change) in README


@pytest.mark.parametrize(
    ("profile", "rival", "is_clear"),
    [("laptop", BINARY, True), ("abstracts", SENTENCE, True), ("abstracts", INTERPRETATION, False)],
)
def test_the_verdicts_that_rest_on_the_allowed_spread(profile, rival, is_clear, monkeypatch):
    monkeypatch.chdir(ROOT)
    judge, pair = Opened(profile_named(profile)).judge, (f"{FUSED}-tiny", f"{rival}-tiny")
    assert (judge.lead(*pair).interval().low > 0) == is_clear
    judge.settings = judge.settings.model_copy(update={"seed_spread": 0})
    assert (judge.lead(*pair).interval().low > 0) != is_clear


def test_bert_base_had_not_levelled_off():
    file = ROOT / f"reports/paper-small/runs/train/{SENTENCE}-bert/run.json"
    details = (record := TrainingRecord.read(file)).fits[0].details
    other = Results.read(ROOT / "reports/paper-small/results.json").runs[f"{INTERPRETATION}-bert"]
    assert details.best_step > 0.98 * details.steps and IMPROVING in other.doubts
    assert f"had {record.training['epochs']:g} of the paper's 4 epochs" in README


def test_the_comparison_across_data_sets_is_current(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    write_report(front_page(), tmp_path, with_latex=False)
    committed = (ROOT / "reports/README.md").read_text()
    assert committed == (tmp_path / "README.md").read_text(), "Run `adbench compare`."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_in_the_manual_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), re.MULTILINE)
            assert anchor in [
                heading.lower().replace("'", "").replace(" ", "-") for heading in headings
            ]


def test_each_method_had_the_tries_that_the_manual_states():
    tries = json.loads((ROOT / "reports/laptop/search.json").read_text())["tries"]
    methods = read_yaml(ROOT / "profiles/laptop/search.yaml")["tiny"]["methods"]
    assert Counter(each["method"] for each in tries) == dict.fromkeys(methods, 8)
    assert "method had eight tries" in (ROOT / "docs/methods.md").read_text()


@pytest.mark.parametrize("file", sorted(ROOT.glob("tests/speed/test_*.py")), ids=lambda x: x.stem)
def test_the_benchmarks_can_start(file):
    """`make bench` is too slow for CI, so a moved name would go unnoticed."""
    assert any(name.startswith("test_") for name in vars(import_module(f"tests.speed.{file.stem}")))


def test_the_scale_benchmarks_parameters_are_valid(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    scale.write_params(tmp_path)
    for name in ("params.yaml", "pairs.yaml"):
        assert Profile(Path(name)).runs.keys() == scale.RUNS.keys()


def test_the_manuals_example_is_the_method_itself():
    code = (ROOT / "baselines/embedding_similarity.py").read_text().partition('"""\n\n')[2]
    assert f"```python\n{code}```" in (ROOT / "docs/adding-a-method.md").read_text()


def test_the_table_of_equations_names_functions_and_tests_that_exist():
    rows = re.findall(
        r"^\| (\d).*?\| (.+) \|$",
        PAGES[0].with_name("docs").joinpath("protocol.md").read_text(),
        re.MULTILINE,
    )
    files = ("baselines/common/neural/siamese.py", "benchmark/core/weighting.py")
    code = "".join(
        (ROOT / name).read_text() for name in (*files, "tests/baselines/test_equations.py")
    )
    assert len(rows) == 6
    for number, functions in rows:
        assert all(f"def {name}(" in code for name in re.findall(r"(\w+)`", functions))
        assert re.search(rf"def test_equations?_{number}_", code)
