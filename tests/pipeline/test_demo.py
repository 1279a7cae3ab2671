"""The demo, from a wheel, through real DVC into a real MLflow store."""

import json
import zipfile

import pytest
from mlflow import MlflowClient

from tests.support.workspace import Workspace, stages_run

pytestmark = pytest.mark.xdist_group("demo")
TOWER = "sentence_combination-tiny"


def test_the_wheel_has_one_top_level_name_and_is_small(wheel):
    assert wheel.stat().st_size < 20e6
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"adbench"}
    assert not [name for name in names if name.endswith("dvc.lock") or "/reports/" in name]


def test_every_table_and_figure_is_made(demo):
    starts = {"csv": b"", "tex": b"\\begin{table}", "png": b"\x89PNG", "pdf": b"%PDF"}
    files = [f"table{n}.{form}" for n in range(3, 7) for form in ("csv", "tex")]
    files += [f"figure{n}.{form}" for n in range(4, 9) for form in ("png", "pdf")]
    for name in files:
        content = (demo.reports / name).read_bytes()
        assert content.startswith(starts[name[-3:]]) and len(content) > 200, name
    readme = (demo.reports / "README.md").read_text()
    assert "These scores mean nothing" in readme and "Figure 8" in readme
    precision = demo.metrics()["contextad-tiny"]["precision"]
    assert f"| Score fusion (ContextAD) | {precision:.2f}" in readme.replace("**", "")


def test_the_papers_methods_learn_in_the_demo(demo):
    accuracy = {run: metrics["accuracy"] for run, metrics in demo.metrics().items()}
    assert min(accuracy[run] for run in accuracy if "-tiny" in run) > accuracy["most_frequent"]


def test_a_second_repro_only_checks(demo):
    assert stages_run(demo.run("dvc", "repro")) == {"check"}


def test_a_forced_offline_rerun_gives_the_same_scores(demo, demo_copy):
    runs = ("most_frequent", "exemplar_ranker-tiny")
    stages = ["check", "split", "pad", "pairs", *(f"train@{run}" for run in runs)]
    stages += ["publish", "fuse", "evaluate"]
    demo_copy.variables = {"HF_HUB_OFFLINE": "1"}
    output = demo_copy.run("dvc", "repro", "-f", "-s", *stages, cold=True)
    assert stages_run(output) == set(stages) and "was finished before" not in output
    light, neural = (demo_copy.record(run)["recipe"]["libraries"] for run in runs)
    assert "torch" not in light and {"torch", "transformers"} <= neural.keys()
    assert (demo_copy.scores(), demo_copy.metrics()) == (demo.scores(), demo.metrics())


def test_dvc_shows_the_metrics_and_plots(demo):
    shown = json.loads(demo.run("dvc", "metrics", "show", "--json"))
    assert shown[""]["data"]["reports/demo/metrics.json"]["data"] == demo.metrics()
    demo.run("dvc", "plots", "show")
    page = (demo.folder / "dvc_plots/index.html").read_text()
    assert '"field": "sentence_weight"' in page and TOWER in page


def test_mlflow_has_every_run_with_its_curves_and_provenance(demo):
    client = MlflowClient(f"sqlite:///{demo.folder}/mlflow.db")
    experiment = client.get_experiment_by_name("adbench-demo").experiment_id
    runs = {run.info.run_name: run for run in client.search_runs([experiment])}
    for name, metrics in demo.metrics().items():
        assert runs[name].data.metrics["test_f1"] == pytest.approx(metrics["f1"])
    tower = runs[TOWER]
    assert tower.data.params["training.learning_rate"] == "0.001"
    assert tower.data.tags["model.revision"] == tower.data.params["encoder.revision"]
    assert {"data.train", "version.torch", "hardware"} <= tower.data.tags.keys()
    assert {"loss", "validation_f1", "cost_train_seconds"} <= tower.data.metrics.keys()
    sweep = client.get_metric_history(tower.info.run_id, "sensitivity_test_f1")
    assert sorted(point.step for point in sweep) == [3, 6, 10]
    assert runs[f"{TOWER}-10"].data.params["num"] == "10"
    artifacts = {file.path for file in client.list_artifacts(runs["report"].info.run_id)}
    assert "index.html" in artifacts and "errors.html" not in artifacts


def test_a_shipped_methods_recipe_names_no_code_that_an_upgrade_would_change(demo):
    recipes = [demo.record(run.name)["recipe"] for run in (demo.reports / "runs/train").iterdir()]
    recipes += [json.loads(file.read_text()) for file in demo.reports.glob("runs/*/*/recipe.json")]
    assert {found for recipe in recipes for found in recipe["files"].values()} <= {"shipped"}


def test_what_is_committed_holds_no_sentence_or_sense(demo, demo_rows):
    files = [f for f in demo.reports.rglob("*.*") if f.name != "errors.html"]
    content = b"".join(file.read_bytes() for file in [*files, demo.folder / "dvc.lock"])
    assert not [row for row in demo_rows if row.text.encode() in content]
    assert not [row for row in demo_rows if row.label.encode() in content]


def test_contextad_expands_text_as_it_answered_the_test_set(demo, tmp_path):
    demo.run("adbench", "export", "contextad-tiny", "-o", tmp_path / "answers.json")
    answers = [row["prediction"] for row in json.loads((tmp_path / "answers.json").read_text())]
    rows = map(json.loads, (demo.folder / "work/demo/splits/test.jsonl").read_text().splitlines())
    text, starts = "", []
    for row in rows:
        starts.append(len(text) + row["span"][0])
        text += row["text"] + "\n\n"
    found = json.loads(demo.run("adbench", "predict", "--model", "contextad-tiny", "--json", text))
    by_start = {each["span"][0]: each["expansion"] for each in found}
    assert [by_start[start] for start in starts] == answers


@pytest.mark.parametrize("flags", [[], ["--model", "fast"]])
def test_predict_works_from_any_folder_with_no_training(flags, installed, tmp_path):
    (tmp_path / "senses.csv").write_text("acronym;sense\nCT;Connecticut\nCT;computed tomography")
    text = "Two CTs of the chest showed a fracture."
    output = Workspace(tmp_path, installed).run(
        "adbench", "predict", "--dictionary", "senses.csv", *flags, text
    )
    assert output.startswith("4-7 CTs: computed tomography") and "or Connecticut" in output


def test_the_estimate_covers_the_stale_stages_and_runs_none(demo_copy):
    demo_copy.forget(f"train/{TOWER}")
    lines = demo_copy.run("adbench", "repro", "--estimate", f"train@{TOWER}").splitlines()
    ((*_, megabytes, _),) = [line.split() for line in lines if line.startswith("train@")]
    model = (demo_copy.folder / "work/demo/models" / TOWER).rglob("*")
    copies = 3  # it also lies in DVC's cache, and with the finished seeds
    assert float(megabytes) == pytest.approx(
        copies * sum(f.stat().st_size for f in model) / 1e6, 0.05
    )
    assert f"runs/train/{TOWER}" not in demo_copy.scores()
