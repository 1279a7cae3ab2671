"""Exactly what changed is trained again, and DVC's cache keeps the rest."""

import json
import re
from signal import SIG_DFL, SIGINT, signal

import psutil
import pytest

from adbench.starting.new_workspace import copy_pipeline
from tests.conftest import ROOT
from tests.support.models import TINY
from tests.support.workspace import LIGHT_RUNS, Workspace, stages_run, trained, wait_for

pytestmark = pytest.mark.xdist_group("light")
METHOD = """
import os, time
from pathlib import Path
import some_library
from baselines._helper import WEIGHT

class Mine:
    input_files = ["words.txt"]

    def __init__(self, seed: int, offset: float = 0.0):
        self.seed, self.offset = seed, offset

    def fit(self, train, validation):
        with open("fits.log", "a") as log:
            print(self.seed, file=log)
        while Path("wait").exists():
            Path("waiting").write_text(str(os.getpid()))
            time.sleep(0.05)
        self.words = Path("words.txt").read_text().split()

    def score(self, examples):
        return [[WEIGHT * len(s) + self.offset for s in e.candidates] for e in examples]
"""


def install_library(workspace, version):
    workspace.write("site-packages/some_library.py", "")
    workspace.write(
        "site-packages/some_library-0.dist-info/METADATA", f"Name: some_library\nVersion: {version}"
    )


@pytest.fixture(scope="module")
def with_mine(light, tmp_path_factory):
    workspace = light.copy(tmp_path_factory.mktemp("mine") / "study")
    workspace.write("baselines/mine.py", METHOD)
    workspace.write("baselines/_helper.py", "WEIGHT = 1\n")
    workspace.write("words.txt", "one")
    install_library(workspace, "1.0+cpu")
    workspace.configure(runs=LIGHT_RUNS | {"mine": {"method": "mine", "offset": 1.0}})
    workspace.variables = {"PYTHONPATH": "site-packages"}
    assert trained(workspace.run("adbench", "repro", "train")) == {"mine"}
    return workspace


@pytest.fixture
def mine(with_mine, tmp_path):
    return with_mine.copy(tmp_path / "copy")


def fits(workspace):
    return (workspace.folder / "fits.log").read_text().split()


def test_what_retrains_a_run_and_no_other(mine):
    def retrained():
        return trained(mine.run("dvc", "repro", "publish"))

    mine.edit("baselines/mine.py", "class Mine:", "# Why.\nclass Mine:")
    mine.edit("params.yaml", "seeds:", "# A comment.\nseeds:")
    install_library(mine, "1.0+cu130")
    assert retrained() == set()
    first = mine.scores()

    mine.write("baselines/_helper.py", "WEIGHT = -1\n")
    assert retrained() == {"mine"} and mine.scores() != first
    mine.write("baselines/_helper.py", "WEIGHT = 1\n")
    assert trained(mine.run("adbench", "repro", "publish")) == set()
    assert mine.scores() == first and fits(mine) == ["13", "13"]

    mine.write("words.txt", "two")
    assert retrained() == {"mine"}
    install_library(mine, "2.0")
    assert retrained() == {"mine"}
    recipe = mine.record("mine")["recipe"]
    assert (
        recipe["libraries"]["some_library"] == "2.0" and "baselines/_helper.py" in recipe["files"]
    )
    assert mine.record("mine")["commit"] == mine.git("rev-parse", "HEAD") + "-dirty"


def test_an_edit_to_the_library_reaches_only_the_recipes_that_import_it(tmp_path):
    copy_pipeline(ROOT, tmp_path, "data")
    checkout = Workspace(tmp_path)
    tower = {"method": "sentence_combination", "encoder": TINY}
    checkout.configure(runs=LIGHT_RUNS | {"tower": tower}, scalability={"encoders": []})

    def recipes():
        checkout.run("adbench.stage", "check", "params.yaml")
        files = (tmp_path / "work/demo/recipes").rglob("*.json")
        return {(file.stem, file.read_text()) for file in files}

    def changed_by(name, old, new):
        nonlocal before
        checkout.edit(name, old, new)
        earlier, before = before, recipes()
        return {stage for stage, _ in before - earlier}

    before = recipes()
    assert changed_by("benchmark/core/examples.py", "# The bound", "# This bound").isdisjoint(
        {"tower", *LIGHT_RUNS}
    )
    assert changed_by("baselines/common/neural/packed_bert.py", "0.75", "0.7") >= {
        "tower",
        "evaluate",
    }
    assert not changed_by("baselines/common/neural/packed_bert.py", "0.7", "0.8") & set(LIGHT_RUNS)
    assert changed_by("benchmark/report/drawing.py", "dpi=200", "dpi=100") == {
        "report",
        "error_browser",
        "track",
    }


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("baselines/mine.py", "len(s)", "-len(s)", "baselines/mine.py"),
        ("params.yaml", "offset: 1.0", "offset: 2.0", "offset"),
    ],
)
def test_an_edit_during_training_is_not_taken_for_trained(file, old, new, named, mine):
    before = mine.scores()
    mine.write("words.txt", "two")
    mine.write("wait", "")
    repro = mine.start("dvc", "repro", "train")
    wait_for((mine.folder / "waiting").exists, repro)
    mine.edit(file, old, new)
    (mine.folder / "wait").unlink()
    assert f"its result is not stored. Changed: {named}." in repro.communicate()[0]
    assert repro.returncode and mine.scores() == before
    assert trained(mine.run("adbench", "repro", "train")) == {"mine"} and mine.scores() != before


def test_a_result_that_dvc_was_killed_before_recording_is_not_trained_again(mine):
    mine.write("words.txt", "two")
    for stage in (["check", "params.yaml"], ["train", "params.yaml", "mine"]):
        mine.run("adbench.stage", *stage)
    assert "was finished before, and is kept" in mine.run("dvc", "repro", "train@mine")
    assert fits(mine) == ["13", "13"]


def test_adding_a_seed_keeps_the_finished_ones(mine):
    mine.configure(seeds=[13, 14])
    assert trained(mine.run("dvc", "repro", "train")) == {"mine"}
    mine.configure(
        runs=LIGHT_RUNS | {"mine": {"method": "mine", "offset": 1.0, "seeds": [13, 1, 14]}}
    )
    mine.run("adbench", "repro", "evaluate")
    assert fits(mine) == ["13", "14", "1"]
    runs = json.loads((mine.reports / "results.json").read_text())["runs"]
    assert [len(runs[name]["f1_by_seed"]) for name in ("mine", "bm25")] == [3, 1]
    mine.run("dvc", "repro", "--force", "--single-item", "train@mine", cold=True)
    assert fits(mine)[3:] == ["13", "1", "14"]


@pytest.mark.parametrize("number", [9, 15, 2], ids=["kill -9", "kill", "interrupt"])
def test_killing_adbench_leaves_no_stage_running_and_loses_nothing(number, mine):
    before = mine.scores()
    mine.write("words.txt", "two")
    mine.write("wait", "")
    # A shell's background job, which this may be, ignores Ctrl-C.
    repro = mine.start("adbench", "repro", preexec_fn=lambda: signal(SIGINT, SIG_DFL))
    wait_for((mine.folder / "waiting").exists, repro)
    started = psutil.Process(repro.pid).children(recursive=True)
    repro.send_signal(number)
    repro.communicate(timeout=60)  # the pipe stays open while a stage lives
    assert started and not [p for p in psutil.wait_procs(started, 5)[1] if p.status() != "zombie"]
    if number == 9:
        mine.run("dvc", "checkout", "--allow-missing", "train@mine")
    assert mine.scores() == before and (mine.folder / "work/demo/models/mine/model.json").exists()


def test_a_second_clone_pulls_a_model_and_predicts_with_it(light_copy, tmp_path):
    light_copy.run("dvc", "remote", "add", "--default", "shared", tmp_path / "remote")
    light_copy.run("dvc", "push")
    light_copy.commit()
    second = light_copy.clone(tmp_path / "second")
    second.run("dvc", "pull")
    command = ("adbench", "predict", "--model", "bm25", "The RF antenna receives signals.")
    assert "RF: radio frequency" in second.run(*command)
    assert not [stage for stage in stages_run(second.run("dvc", "repro", "report")) if "@" in stage]


def test_reuse_trains_only_what_has_no_stored_score(light, tmp_path):
    clone = light.clone(tmp_path / "clone")
    clone.run("adbench", "new", "mine")
    clone.edit("params.yaml", "method: bm25", "method: bm25\n    b: 0.1")
    estimate = clone.run("adbench", "repro", "--reuse", "--estimate")
    assert set(re.findall(r"^train@(\w+)", estimate, re.MULTILINE)) == {"mine", "bm25"}
    assert trained(clone.run("adbench", "repro", "--reuse")) == {"mine", "bm25"}
    assert clone.metrics().keys() == {"mine", "bm25", "most_frequent"}
    commit = light.record("most_frequent")["commit"][:10]
    assert re.search(rf"\| most_frequent .* {commit} \|", (clone.reports / "README.md").read_text())
    assert "train@most_frequent" in clone.run("dvc", "status")  # it is not passed off as trained

    clone.edit("baselines/mine.py", "text.lower()", "text")
    assert trained(clone.run("adbench", "repro", "--reuse", "train")) == {"mine"}


def test_an_experiment_trains_only_the_run_that_it_changes(light_copy):
    light_copy.git("config", "user.name", "test")
    light_copy.git("config", "user.email", "test@example.invalid")
    output = light_copy.run("dvc", "exp", "run", "evaluate", "-S", "+runs.bm25.k1=0.01")
    assert trained(output) == {"bm25"} and "split" not in stages_run(output)
    assert light_copy.record("bm25")["options"]["k1"] == 0.01
