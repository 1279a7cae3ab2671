"""Adding methods, predictions, seeds and data, by the steps in the manual."""

import csv
import json
import shutil

import pytest
from mlflow import MlflowClient

import adbench
from tests.support.workspace import LIGHT_RUNS, Workspace, stages_run, trained

pytestmark = pytest.mark.xdist_group("light")


def current_runs(workspace):
    client = MlflowClient(f"sqlite:///{workspace.folder}/mlflow.db")
    experiment = client.get_experiment_by_name("adbench-demo").experiment_id
    runs = client.search_runs([experiment], "tags.`adbench.current` = 'true'")
    return sorted(run.info.run_name for run in runs)


def test_a_new_method_joins_every_comparison_and_leaves_it_again(light, light_copy):
    workspace, before = light_copy, (light.folder / "params.yaml").read_text()
    workspace.run("adbench", "new", "shared_words")
    line = "  shared_words: {method: shared_words}\n"
    assert (workspace.folder / "params.yaml").read_text().replace(line, "") == before
    assert workspace.run("adbench", "check", "shared_words").count("ok  ") == 7

    ran = stages_run(workspace.run("dvc", "repro"))
    assert {s for s in ran if "@" in s} == {"train@shared_words", "sensitivity@shared_words"}
    for name in ("README.md", "index.html", "errors.html", "plots/sensitivity.csv"):
        assert "shared_words" in (workspace.reports / name).read_text(), name
    assert current_runs(workspace) == ["bm25", "most_frequent", "report", "shared_words"]
    assert "shared_words.f1" in workspace.run("dvc", "metrics", "diff")

    workspace.edit("params.yaml", line, "")
    (workspace.folder / "baselines/shared_words.py").unlink()
    assert not [stage for stage in stages_run(workspace.run("dvc", "repro")) if "@" in stage]
    assert (workspace.reports / "README.md").read_text() == (
        light.reports / "README.md"
    ).read_text()
    assert current_runs(workspace) == ["bm25", "most_frequent", "report"]


def test_exported_predictions_come_back_as_a_run_with_the_same_metrics(light_copy):
    light_copy.run("adbench", "export", "bm25", "-o", "theirs.json", "--task", "sdu22")
    assert json.loads((light_copy.folder / "theirs.json").read_text())[0].keys() == {"ID", "label"}
    light_copy.configure(predictions={"theirs": {"file": "theirs.json"}})
    light_copy.run("adbench", "repro", "report")
    assert light_copy.metrics()["theirs"] == light_copy.metrics()["bm25"]
    assert "Predictions made elsewhere" in (light_copy.reports / "README.md").read_text()


def test_a_declared_fusion_is_a_run_like_any_other(light_copy):
    fusion = {"sentence_weights": [0.0, 0.3, 1.0], "runs": {"both": ["most_frequent", "bm25"]}}
    light_copy.configure(fusion=fusion)
    assert not trained(light_copy.run("adbench", "repro"))
    (choice,) = json.loads((light_copy.reports / "fusion.json").read_text())["choices"]
    f1 = {name: pytest.approx(metrics["f1"]) for name, metrics in light_copy.metrics().items()}
    assert choice["test_f1"][::2] == [f1["most_frequent"], f1["bm25"]]
    assert (
        choice["test_f1"][choice["validation_f1"].index(max(choice["validation_f1"]))] == f1["both"]
    )
    assert "RF: radio" in light_copy.run("adbench", "predict", "--model", "both", "An RF antenna.")


def test_results_and_comparisons_from_the_command_line_and_from_python(light, monkeypatch):
    shown = json.loads(light.run("adbench", "compare", "most_frequent", "bm25", "--json"))
    gap = light.metrics()["most_frequent"]["f1"] - light.metrics()["bm25"]["f1"]
    assert shown["low"] < shown["difference"] < 0 < shown["high"] and shown["p"] > 0.05
    assert shown["difference"] == pytest.approx(gap)
    assert "Did you mean 'bm25'" in light.run("adbench", "compare", "bm25", "bm52", fails=True)
    monkeypatch.chdir(light.reports)
    assert adbench.compare("most_frequent", "bm25").p == shown["p"]
    rows = adbench.results().query("split == 'validation' and num == 0 and metric == 'f1'")
    stored = json.loads((light.reports / "validation.json").read_text())
    assert dict(zip(rows.run, rows.value, strict=True)) == {n: m["f1"] for n, m in stored.items()}


@pytest.mark.parametrize("trains", [True, False], ids=["own validation file", "test only"])
def test_given_splits_with_own_headings_and_an_unlisted_label(trains, demo_rows, tmp_path):
    files = {"test": demo_rows[:19] + [demo_rows[19]._replace(label="unlisted")]}
    files |= {"train": demo_rows[40:], "validation": demo_rows[20:40]} if trains else {}
    data = {role: f"{role}.json" for role in files} | {"dictionary": "dictionary.json"}
    data |= {"columns": {"text": "Title", "sense": "Means"}, "unlisted_labels": "wrong"}
    workspace = Workspace.light(tmp_path, data={"folder": "data/demo", **data}, split={"seed": 0})
    for role, rows in files.items():
        objects = [
            {"Title": r.text, "text": "", "acronym": r.acronym, "Means": r.label} for r in rows
        ]
        workspace.write(f"data/demo/{role}.json", json.dumps(objects))
    assert f"{20 * trains} validation, 20 test" in workspace.run(
        "adbench", "repro", "report", "error_browser"
    )
    results = json.loads((workspace.reports / "results.json").read_text())
    assert results["references"]["oracle"]["accuracy"] == 95
    assert bool(json.loads((workspace.reports / "validation.json").read_text())) == trains


def test_a_search_changes_the_best_settings_so_far_and_never_scores_the_test_split(light_copy):
    light_copy.write(
        "baselines/tuned.py",
        "class Tuned:\n"
        "    def __init__(self, training: dict): self.sign = training['sign']\n"
        "    def fit(self, train, validation): self.gold = {e.id: g for e, g in validation}\n"
        "    def score(self, examples):\n"
        "        return [[self.sign * (s == self.gold[e.id]) for s in e.candidates]\n"
        "                for e in examples]",
    )
    light_copy.configure(encoders={"none": {}})
    plan = {
        "methods": ["tuned"],
        "start": {"sign": -1},
        "changes": [{"sign": 1}, {"sign": 0}, {"x": 1}],
    }
    light_copy.write("search.yaml", json.dumps({"none": plan}))
    output = light_copy.run("adbench", "search")
    assert output.endswith("with sign 1, x 1\n") and len(output.splitlines()) == 4
    stored = (light_copy.reports / "search.json").read_text()
    assert light_copy.run("adbench", "search") == output
    assert (light_copy.reports / "search.json").read_text() == stored
    light_copy.edit("baselines/tuned.py", "self.sign *", "-self.sign *")
    assert light_copy.run("adbench", "search").endswith("with sign -1, x 1\n")


def test_own_data_with_several_seeds_and_no_dictionary(demo_rows, tmp_path):
    workspace = Workspace.light(
        tmp_path / "study",
        data={"folder": "data/mine", "train": "my rows.csv"},
        padding={"folder": "data/mine", "glossaries": [], "nums": [], "seed": 0},
        runs={"drawn": {"method": "drawn"}},
        seeds=[1, 2, 3],
    )
    (workspace.folder / "data/mine").mkdir()
    with (workspace.folder / "data/mine/my rows.csv").open("w", encoding="utf-16") as file:
        rows = ([row.text, row.acronym, row.label] for row in demo_rows)
        csv.writer(file, delimiter=";").writerows([["Sentence", "Acronym", "Label"], *rows])
    (workspace.folder / "baselines/drawn.py").write_text(
        "import random\n"
        "class Drawn:\n"
        "    def __init__(self, seed): self.seed = seed\n"
        "    def fit(self, train, validation): pass\n"
        "    def score(self, examples):\n"
        "        chance = random.Random(self.seed)\n"
        "        return [[chance.random() for _ in e.candidates] for e in examples]\n"
    )
    shutil.rmtree(workspace.folder / ".git")  # as a source archive comes
    workspace.run("adbench", "repro", "report")
    by_seed = json.loads((workspace.reports / "results.json").read_text())["runs"]["drawn"]
    with (workspace.reports / "leaderboard.csv").open() as file:
        shown = next(csv.DictReader(file))
    assert len(set(by_seed["f1_by_seed"])) == 3
    assert shown["Mean F1 of 3 seeds"] == f"{sum(by_seed['f1_by_seed']) / 3:.2f}"


def test_the_report_rebuilds_from_scores_alone(light, light_copy):
    shutil.rmtree(light_copy.folder / "work")
    shutil.rmtree(light_copy.folder / "data")
    made = ["index.html", "figure5.pdf", "metrics.json", "fusion.json"]
    for name in made:
        (light_copy.reports / name).unlink()
    light_copy.run("adbench", "report")
    for name in made:
        assert (light_copy.reports / name).read_bytes() == (light.reports / name).read_bytes()


def test_verify_says_whether_the_committed_results_were_reproduced(light_copy):
    assert "Reproduced: " in light_copy.run("adbench", "verify", "--tolerance", "0")
    light_copy.configure(runs=LIGHT_RUNS | {"bm25": {"method": "word_overlap"}})
    output = light_copy.run("adbench", "verify", "--here", "--tolerance", "0.1", fails=True)
    assert "NOT reproduced" in output and "bm25 f1: committed" in output


def test_the_root_profile_may_have_a_name_of_its_own(tmp_path, monkeypatch):
    workspace = Workspace.light(tmp_path, profile="mine")
    workspace.run("adbench", "repro", "report")
    assert "mine/README.md" in (tmp_path / "reports/README.md").read_text()
    monkeypatch.chdir(tmp_path)
    assert set(adbench.results().profile) == {"mine"}


def test_the_report_names_changed_options_and_of_no_others(light_copy):
    light_copy.write(
        "baselines/listed.py",
        "from baselines.most_frequent import MostFrequent as _Base\n"
        "class Listed(_Base):\n"
        "    def __init__(self, stop: set[str] = set()): pass",
    )
    light_copy.configure(runs=LIGHT_RUNS | {"listed": {"method": "listed", "stop": ["the", "a"]}})
    light_copy.run("adbench", "repro", "sensitivity")
    light_copy.run("adbench", "report")
    light_copy.configure(runs=LIGHT_RUNS | {"listed": {"method": "listed"}})
    assert "trained: stop)" in light_copy.run("adbench", "report", fails=True)
