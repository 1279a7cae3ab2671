"""MLflow follows a study while it runs, and never holds it up."""

import json
import re
import shutil

import pytest
from mlflow import MlflowClient
from playwright.sync_api import expect

from tests.support.servers import closed_port, free_port
from tests.support.workspace import LIGHT_RUNS, Workspace, kill_tree, trained, wait_for

pytestmark = pytest.mark.xdist_group("released")
LIVE = {"ADBENCH_LIVE_TRACKING": "1"}
SLOW = """
import time
from pathlib import Path
from baselines.common.watching import Event, watchers
from benchmark.core.run_files import Details

class Slow:
    def fit(self, train, validation):
        for watcher in watchers:
            watcher.notice(Event("loss", 5, 10, values={"loss": 0.5}))
        while not Path("go on").exists():
            time.sleep(0.05)

    def score(self, examples):
        return [[len(sense) for sense in example.candidates] for example in examples]

    def details(self):
        return Details(curves={"loss": [(5, 0.5), (10, 0.25)]})
"""


def client_and_runs(workspace):
    client = MlflowClient(f"sqlite:///{workspace.folder}/mlflow.db")
    runs = client.search_runs([client.get_experiment_by_name("adbench-demo").experiment_id])
    runs = [run for run in runs if run.data.tags.get("adbench.current") != "false"]
    assert len({run.info.run_name for run in runs}) == len(runs)
    return client, {run.info.run_name: run for run in runs}


def test_a_run_is_there_while_it_trains_and_is_completed_in_place(light_copy):
    workspace = light_copy
    workspace.write("baselines/slow.py", SLOW)
    workspace.configure(runs=LIGHT_RUNS | {"slow": {"method": "slow"}})
    repro = workspace.start("dvc", "repro", "train@slow", variables=LIVE)

    def with_a_curve():
        run = client_and_runs(workspace)[1].get("slow")
        return run if run and run.data.metrics else None

    running = wait_for(with_a_curve, repro)
    assert (running.info.status, running.data.metrics) == ("RUNNING", {"loss": 0.5})
    workspace.write("go on", "")
    assert "WARNING" not in repro.communicate()[0]
    finished = client_and_runs(workspace)[1]["slow"]

    workspace.run("dvc", "repro")
    client, runs = client_and_runs(workspace)
    run, validation = runs["slow"], json.loads((workspace.reports / "validation.json").read_text())
    assert run.info.run_id == running.info.run_id and run.data.tags["adbench.current"] == "true"
    assert finished.info.status == "FINISHED" and run.data.params["seeds"] == "13"
    assert finished.data.metrics["validation_f1"] == validation["slow"]["f1"]
    assert finished.data.metrics["test_f1"] == workspace.metrics()["slow"]["f1"]
    assert [point.step for point in client.get_metric_history(run.info.run_id, "loss")] == [5, 10]
    assert {file.path for file in client.list_artifacts(run.info.run_id)} == {
        "scores.json",
        "run.json",
    }
    (used,) = run.inputs.dataset_inputs
    assert used.dataset.digest == workspace.record("slow")["data_hash"]


def test_a_store_that_is_down_stops_no_training_and_no_report(light_copy):
    light_copy.configure(runs=LIGHT_RUNS | {"overlap": {"method": "word_overlap"}})
    with closed_port() as port:
        variables = LIVE | {"MLFLOW_TRACKING_URI": f"http://127.0.0.1:{port}"}
        # A whole `repro` would leave so short a stage to `track`.
        output = light_copy.run("adbench", "repro", "train", variables=variables)
        output += light_copy.run("adbench", "repro", variables=variables, fails=True)
    assert "training goes on without MLflow" in output and "The results are stored" in output
    assert "overlap" in (light_copy.reports / "errors.html").read_text()


def test_a_moved_workspace_keeps_its_artifacts_and_a_deleted_store_is_rebuilt(light_copy, tmp_path):
    assert not trained(light_copy.run("adbench", "repro"))
    moved = Workspace(light_copy.folder.rename(tmp_path / "moved"))
    assert "MLflow: 0 new runs" in moved.run("adbench", "repro")
    client, runs = client_and_runs(moved)
    assert runs["bm25"].info.artifact_uri.startswith(moved.folder.as_uri())
    assert client.list_artifacts(runs["bm25"].info.run_id) and not light_copy.folder.exists()
    (moved.folder / "mlflow.db").unlink()
    assert "MLflow: 3 new runs" in moved.run("adbench", "repro")


def test_a_fusion_is_logged_as_a_model_that_works_anywhere_without_pickle(light_copy, tmp_path):
    light_copy.configure(fusion={"sentence_weights": [0.9], "runs": {"both": [*LIGHT_RUNS]}})
    light_copy.run("adbench", "report")
    tracked, uri = light_copy.run("adbench", "log-model", "both", cold=True).splitlines()
    assert tracked.startswith("MLflow: ") and uri.startswith("models:/")
    (logged,) = (light_copy.folder / "mlartifacts").rglob("MLmodel")
    assert not list(logged.parent.rglob("*.pkl"))
    text = "An RF antenna."
    expected = light_copy.run("adbench", "predict", "--model", "both", "--json", text)
    elsewhere = Workspace(shutil.copytree(logged.parent, tmp_path / "elsewhere/model").parent)
    elsewhere.write(
        "serve.py",
        "import json, mlflow\n"
        f"json.dump(mlflow.pyfunc.load_model('model').predict([{text!r}]), open('out.json', 'w'))",
    )
    elsewhere.run("serve")
    assert json.loads((elsewhere.folder / "out.json").read_text()) == [json.loads(expected)]


def test_an_experiment_in_a_temporary_folder_leaves_its_run_in_the_workspace(light_copy):
    light_copy.git("config", "user.name", "test")
    light_copy.git("config", "user.email", "test@example.invalid")
    client, before = client_and_runs(light_copy)
    light_copy.run("dvc", "exp", "run", "--temp", "--name", "low", "-S", "+runs.bm25.k1=0.01")
    experiment = [before["bm25"].info.experiment_id]
    (run,) = client.search_runs(experiment, "params.k1 = '0.01'")
    assert run.data.tags["adbench.dvc_experiment"] == "low" and client.list_artifacts(
        run.info.run_id
    )
    assert client_and_runs(light_copy)[1]["bm25"].info.run_id == before["bm25"].info.run_id


def test_in_a_shared_store_a_colleagues_runs_are_left_alone(light_copy, tmp_path):
    uri = f"sqlite:///{(light_copy.folder / 'mlflow.db').rename(tmp_path / 'shared.db')}"
    client = MlflowClient(uri)
    experiment = client.get_experiment_by_name("adbench-demo").experiment_id
    theirs = [
        client.create_run(
            experiment, run_name="bm25", tags={tag: "x", "adbench.workspace": "theirs"}
        )
        for tag in ("adbench.live", "adbench.content")
    ]
    light_copy.edit("params.yaml", "method: bm25", "method: bm25\n    b: 0.1")
    light_copy.run("dvc", "repro", variables=LIVE | {"MLFLOW_TRACKING_URI": uri})
    now = [client.get_run(run.info.run_id).info for run in theirs]
    assert {(run.status, run.lifecycle_stage) for run in now} == {("RUNNING", "active")}
    (ours,) = client.search_runs([experiment], "params.b = '0.1'")
    assert ours.info.status == "FINISHED"
    assert (
        len(
            client.search_runs(
                [experiment], "run_name = 'bm25' and tags.`adbench.current` = 'true'"
            )
        )
        == 2
    )


def test_the_printed_address_opens_the_leaderboard_alone_and_its_report_works(light_copy, browser):
    study, port, faults = light_copy, free_port(), []
    varied = {"bm25": {"method": "bm25", "b": 0.1}, "bm25-other": {"variant_of": "bm25", "b": 1}}
    study.configure(runs=LIGHT_RUNS | varied)
    study.run("adbench", "repro")
    client, runs = client_and_runs(study)
    run, cost = runs["bm25"], study.record("bm25")["fits"][0]["cost"]
    assert runs["bm25-other"].data.tags["mlflow.parentRunId"] == run.info.run_id
    assert run.info.end_time - run.info.start_time == round(1000 * cost["train_seconds"])
    assert run.data.metrics["test_f1_by_meaning"] == study.metrics()["bm25"]["f1_by_meaning"]
    assert client.search_runs([run.info.experiment_id], "run_name = 'bm25 (superseded)'")

    log = study.folder / "ui.log"
    with log.open("w") as file, browser.new_page(viewport={"width": 1600, "height": 900}) as page:
        server = study.start("adbench", "ui", "--port", port, stdout=file)
        try:
            wait_for(lambda: "startup complete" in log.read_text(), server, log=log)
            assert "--port" in study.run("adbench", "ui", "--port", port, fails=True)
            client.create_run(run.info.experiment_id, tags=run.data.tags)  # as a sync left it
            page.on("pageerror", faults.append)
            page.goto(re.search(r"demo: (\S+)", log.read_text())[1])
            ranked = sorted(LIGHT_RUNS, key=lambda name: -study.metrics()[name]["f1"])
            expect(page.locator(".ag-row a[href*='/runs/']")).to_have_text(ranked, timeout=90_000)
            expect(page.get_by_text("Methods compared on").first).to_be_attached()
            page.get_by_role("link", name="bm25", exact=True).click()
            expect(page.get_by_text("BM25, on a small model-written")).to_be_visible(timeout=30_000)
            expect(page.get_by_text(re.compile(r"^Demo \(\w+\)"))).to_be_visible()
            report = f"{run.info.experiment_id}/runs/{runs['report'].info.run_id}"
            page.goto(f"http://127.0.0.1:{port}/#/experiments/{report}/artifacts/index.html")
            preview = page.frame_locator("iframe")
            preview.locator("#pair [name=second]").select_option(ranked[0], timeout=60_000)
            expect(preview.locator("#contrast")).to_have_text("Choose two different runs.")
            assert not faults
        finally:
            kill_tree(server.pid)
