"""What the README and the manual say of the committed results."""

import json
import re
from collections import Counter

import pytest

from benchmark.analysis.published import published
from benchmark.analysis.results import Results
from benchmark.analysis.run_names import BINARY, FUSED, INTERPRETATION, SENTENCE
from benchmark.core.run_files import TrainingRecord
from benchmark.core.yaml_files import read_yaml
from benchmark.data.answer_key import AnswerKey
from benchmark.report.findings import findings_on
from benchmark.report.output import write_pages
from stages.report import front_page
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
README = " ".join(PAGES[0].read_text().split())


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


def test_each_run_in_the_readmes_table_is_the_one_that_stands_for_its_method():
    chosen = Results.read(ROOT / "reports/laptop/results.json").run_of_each_method()
    listed = re.findall(r"\| `([\w-]+)`", README)
    assert listed and set(listed) <= set(chosen.values())


def test_the_readmes_findings_are_those_of_the_report():
    results = Results.read(ROOT / "reports/laptop/results.json")
    minilm, tiny = (-finding.difference.value for finding in findings_on(results))
    assert f"trails, by {tiny:.1f} points of F1 with BERT-tiny and {minilm:.1f} with" in README
    assert "contradict" not in README


def test_the_readmes_bert_base_figures_are_those_of_the_report():
    results = Results.read(ROOT / "reports/paper-small/results.json")
    titles = {INTERPRETATION: "Interpretation tower", SENTENCE: "Sentence tower"}
    titles |= {BINARY: "Cross-encoder", FUSED: "ContextAD"}
    assert {name for name in results.runs if name.endswith("-bert")} == {
        f"{method}-bert" for method in titles
    }
    for method, title in titles.items():
        ours, low, high = results.runs[f"{method}-bert"].intervals["f1"]
        papers = published().contextad.table3["bert"][method][2]
        start = f"| {title} | {results.runs[f'{method}-bert'].metrics.accuracy:.2f}"
        assert f"{start} | {ours:.2f} | {low:.1f} to {high:.1f} | {papers:.2f} |" in README
    (towers,) = findings_on(results)
    gap = -towers.difference.value
    assert f"by {gap:.1f} points, where the paper has it lead by {towers.paper:.1f}." in README
    assert f'on the paper\'s claim is "{towers.verdict}"' in README
    for tower in (INTERPRETATION, SENTENCE):
        assert "had fewer epochs than the paper's" in results.runs[f"{tower}-bert"].doubts
    assert results.runs[f"{FUSED}-bert"].metrics == results.runs[f"{INTERPRETATION}-bert"].metrics


def test_what_the_readme_says_of_the_bert_base_runs_is_in_their_report():
    results, laptop = (
        Results.read(ROOT / "reports" / name / "results.json") for name in ("paper-small", "laptop")
    )
    assert f"all {len(results.claims)} claims" in README
    (choice,) = json.loads((ROOT / "reports/paper-small/fusion.json").read_text())["choices"]
    *_, at_the_papers, alone = choice["validation_f1"]
    assert choice["sentence_weight"] == 0 and f"by {at_the_papers:.1f} to {alone:.1f} on" in README
    for method in (BINARY, INTERPRETATION, SENTENCE):
        file = ROOT / f"reports/paper-small/runs/train/{method}-bert/run.json"
        details = TrainingRecord.read(file).fits[0].details
        assert details.best_step > 0.98 * details.steps
    assert f"took {details.steps:,} steps" in README and f"step {details.best_step:,}," in README
    for tower in (INTERPRETATION, SENTENCE):
        assert results.runs[f"{tower}-bert"].metrics.f1 < laptop.runs[f"{tower}-minilm"].metrics.f1


def test_the_readmes_sdu22_figures_are_those_of_metrics_json():
    french, spanish = (
        json.loads((ROOT / f"reports/sdu22-{name}/metrics.json").read_text())[
            "substitution_with_encoder"
        ]
        for name in ("french", "spanish")
    )
    assert f"F1 {french['f1']:.2f} in French and {spanish['f1']:.2f} in Spanish" in README


def test_the_readmes_quoted_figures_are_the_published_ones_and_lie_within_our_intervals():
    quoted = {}
    for name in ("french", "spanish"):
        key = AnswerKey.read(ROOT / f"reports/sdu22-{name}/answer_key.json")
        f1 = {system.name: system.f1 for system in published().systems_on(key.checksums)}
        quoted[name] = f1["mDeBERTa-v3-base"], max(f1.values())
        runs = Results.read(ROOT / f"reports/sdu22-{name}/results.json").runs
        _, low, high = runs["substitution_with_encoder"].intervals["f1"]
        assert low < quoted[name][0] < high
    rival, winner = (f"{a:.2f} and {b:.2f}" for a, b in zip(*quoted.values(), strict=True))
    assert f"mDeBERTa has {rival}," in README and f"the winner {winner}." in README


@pytest.mark.parametrize("encoder", ["tiny", "minilm"])
def test_the_readmes_windows_are_those_of_the_stored_runs(encoder):
    sentence, interpretation, binary = (
        TrainingRecord.read(
            ROOT / f"reports/laptop/runs/train/{method}-{encoder}/run.json"
        ).options["training"]["context_words"]
        for method in (SENTENCE, INTERPRETATION, BINARY)
    )
    assert (
        f"{sentence} words on each side of the acronym for the sentence tower, {interpretation} "
        f"for the interpretation tower and {binary} for the cross-encoder"
    ) in README


def test_the_comparison_across_data_sets_is_current(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    write_pages(front_page(), tmp_path)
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
