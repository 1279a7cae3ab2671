"""A fault gets a short message with its cause, and earlier results stay."""

import json
import re
import resource
import urllib.request
from contextlib import suppress

import pytest

from benchmark.core.files import fingerprint, write_json, write_text
from tests.support.servers import closed_port, free_port, serving
from tests.support.workspace import LIGHT_RUNS, kill_tree, wait_for

pytestmark = pytest.mark.xdist_group("light")


def refuses(workspace, message, *command, **options):
    kept = [workspace.reports, workspace.folder / "work/demo/models"]
    before = fingerprint(kept)
    output = workspace.run(*(command or ("adbench", "repro")), fails=True, **options)
    assert re.search(message, output, re.DOTALL), output
    assert fingerprint(kept) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  epochs:", "  epoks:", "training.epoks is not a parameter. Did you mean 'epochs'"),
        ("  epochs: 6", "  epochs: three", "training.epochs: expected a valid number, got 'three'"),
        ("method: bm25", "method: bm52", "no baselines/bm52.py. Did you mean 'bm25'"),
        ("method: bm25", "method: bm25\n    k2: 1", "runs.bm25.k2 is not a parameter"),
        ("seeds: [13]", "seeds: [13", r"params.yaml, line \d+"),
        ("  bm25:", "  bm 25;:", "expected a name of letters"),
        ("train: sentences.tsv", "train: sentence.tsv", "Did you mean 'sentences.tsv'"),
    ],
)
def test_a_mistyped_parameter(old, new, message, light_copy):
    light_copy.edit("params.yaml", old, new)
    refuses(light_copy, message)


def test_figure_8_refuses_another_method_under_a_towers_name(light_copy):
    runs = {
        f"{tower}_combination-x": {"method": "bm25"} for tower in ("interpretation", "sentence")
    }
    light_copy.configure(runs=runs, scalability={"encoders": ["x"]})
    refuses(light_copy, "the tower interpretation_combination-x, but that run's method is bm25")


def test_an_unavailable_model(light_copy):
    run = {"method": "sentence_combination", "encoder": {"model": "nobody/nothing"}}
    light_copy.configure(runs=LIGHT_RUNS | {"tower": run})
    message = "The model nobody/nothing is not available.*a folder that holds it"
    refuses(light_copy, message, "dvc", "repro", variables={"HF_HUB_OFFLINE": "1"}, cold=True)


@pytest.mark.parametrize(("path", "message"), [("gone", "404"), ("file", "wrong checksum")])
def test_a_failed_download(path, message, light_copy, tmp_path):
    write_text(tmp_path / "mirror/file", "changed")
    downloads = {"sentences.tsv": {"path": path, "sha256": 64 * "0"}}
    write_json(light_copy.folder / "data/demo/source.yaml", {"downloads": downloads})
    with serving(tmp_path / "mirror") as url:
        refuses(light_copy, f"{message}.*ADBENCH_MIRROR", variables={"ADBENCH_MIRROR": url})


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failure_stops_only_its_own_run(jobs, light_copy):
    workspace, models = light_copy, [light_copy.folder / "work/demo/models/bm25"]
    scores, model = workspace.scores(), fingerprint(models)
    workspace.own_copy("bm25")
    workspace.edit("baselines/bm25.py", "words_by_sense(train)", "{}['absent']")
    workspace.write("baselines/broken.py", "def broken(:")
    more = {"broken": {"method": "broken"}, "overlap": {"method": "word_overlap"}}
    workspace.configure(runs=LIGHT_RUNS | more)
    output = workspace.run("adbench", "repro", "--jobs", jobs, fails=True)
    assert re.search(r"baselines/bm25.py, line \d+: fit failed with KeyError: 'absent'", output)
    assert "baselines/broken.py, line 1: import failed" in output
    assert scores.items() < workspace.scores().items() and fingerprint(models) == model
    assert workspace.metrics().keys() == {"most_frequent", "overlap"}
    report = (workspace.reports / "README.md").read_text()
    assert "Missing: train@bm25, train@broken (failed)." in report


def test_the_report_in_the_middle_of_a_study(light_copy):
    light_copy.configure(runs=LIGHT_RUNS | {name: {"method": "word_overlap"} for name in "ab"})
    light_copy.run("dvc", "repro", "train@a")
    assert "Missing: sensitivity@a, train@b" in light_copy.run("adbench", "report", fails=True)
    assert light_copy.metrics().keys() == {"a", *LIGHT_RUNS}


def test_a_failed_write(light_copy):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000))

    light_copy.edit("params.yaml", "method: bm25", "method: bm25\n    b: 0.1")
    light_copy.run("adbench.stage", "check", "params.yaml")
    for stage in (["train", "params.yaml", "bm25"], ["report", "params.yaml"]):
        message = "Could not write.*File too large"
        refuses(light_copy, message, "adbench.stage", *stage, preexec_fn=limit_file_size)


def test_scores_of_other_data_are_not_reported(light, light_copy):
    light_copy.edit("params.yaml", "{seed: 13, test_share", "{seed: 14, test_share")
    light_copy.run("adbench", "repro", "key")
    assert "holds scores for other data" in light_copy.run("adbench", "report", fails=True)
    assert light_copy.metrics() == light.metrics()


def test_export_does_not_replace_a_folder(light_copy):
    refuses(light_copy, "reports is not a file", "adbench", "export", "bm25", "-o", "reports")


def test_a_copied_profile_cannot_overwrite_the_original(light_copy):
    params = (light_copy.folder / "params.yaml").read_text()
    write_text(light_copy.folder / "profiles/copy/params.yaml", params)
    refuses(light_copy, "expected 'profiles/copy", "adbench", "report", "--profile", "copy")


def test_report_leaves_out_a_run_whose_options_have_changed(light_copy):
    light_copy.edit("params.yaml", "method: bm25", "method: bm25\n    b: 0.1")
    output = light_copy.run("adbench", "report", fails=True)
    assert "Missing: train@bm25 (changed since it was trained: b)" in output
    assert light_copy.metrics().keys() == {"most_frequent"}


def test_a_cluster_that_is_not_there(light_copy):
    with closed_port() as port:
        refuses(
            light_copy, "No Ray cluster answers", "adbench", "repro", "--ray", f"127.0.0.1:{port}"
        )


def test_the_ui_rebuilds_a_deleted_mlflow_store(light_copy):
    (light_copy.folder / "mlflow.db").unlink()
    port = free_port()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    url = f"http://127.0.0.1:{port}/api/2.0/mlflow/experiments/get-by-name"

    def experiment():
        with suppress(OSError):
            return json.load(direct.open(f"{url}?experiment_name=adbench-demo"))

    server = light_copy.start("adbench", "ui", "--port", port)
    try:
        found = wait_for(experiment, server)["experiment"]
    finally:
        kill_tree(server.pid)
    assert found["artifact_location"].startswith(light_copy.folder.as_uri())
    assert "MLflow: 3 new runs" in server.communicate()[0]
