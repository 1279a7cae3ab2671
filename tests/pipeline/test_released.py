"""Both promises, held against the released commit: its names, and a workspace that it made."""

import csv
import importlib
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from mlflow import MlflowClient

from adbench.profiles import profile_files
from baselines.common.method_options import checked_options
from benchmark.core.run_files import TrainingRecord
from stages.common.profile import Profile
from stages.common.schema import read_params
from tests.conftest import ROOT
from tests.support.signatures import signatures
from tests.support.workspace import LIGHT_RUNS, Workspace, trained

RELEASED = "def2d15"
NAMES = json.loads((ROOT / "tests/fixtures/released/names.json").read_text())
# Inner parts of commands and stages, which neither the API nor a method could use.
REMOVED = [
    *(f"adbench.estimate.{name}" for name in ("IMPORT_SECONDS", "CHECKPOINT_COPIES", "Pace")),
    "stages.common.fitting.TRAINING_CODE",
]
pytestmark = pytest.mark.xdist_group("released")


def test_every_released_name_is_importable_where_it_was():
    lost = [
        f"{module}.{name}"
        for module, names in NAMES.items()
        for name in names.split()
        if not hasattr(importlib.import_module(module), name)
    ]
    assert lost == REMOVED


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The released source, as a folder to run `python -m adbench` in."""
    folder = tmp_path_factory.mktemp("released")
    archive = subprocess.run(
        ["git", "archive", RELEASED], cwd=ROOT, capture_output=True, check=False
    )
    if archive.returncode:
        pytest.skip(f"needs the commit {RELEASED} in git's history")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Workspace(folder)


def test_every_released_call_from_a_method_or_the_api_is_still_valid(released):
    supported = ("adbench.expander", "baselines.", "benchmark.")
    names = {module: own for module, own in NAMES.items() if module.startswith(supported)}
    shutil.copy(ROOT / "tests/support/signatures.py", released.folder)
    before = json.loads(released.run("signatures", json.dumps(names)).splitlines()[-1])
    now = signatures(names)
    # A method that is now made for each instance has no signature on its class.
    assert before.keys() - now.keys() == {"benchmark.analysis.store.Store.record"}
    for name in before.keys() & now.keys():
        old, new = (
            [argument for argument, kind, _ in side[name] if kind == "POSITIONAL_OR_KEYWORD"]
            for side in (before, now)
        )
        assert new[: len(old)] == old, name
        assert {each[0] for each in before[name]} <= {each[0] for each in now[name]}, name
        assert {a for a, _, is_required in now[name] if is_required} <= {
            a for a, _, is_required in before[name] if is_required
        }, name


@pytest.fixture(scope="module")
def old(released, tmp_path_factory):
    """Made and run by the released code, with a method, a helper and edits of the user's."""
    workspace = Workspace(tmp_path_factory.mktemp("old") / "study")
    released.run("adbench", "init", workspace.folder)
    shutil.rmtree(workspace.folder / "profiles")
    method = (released.folder / "adbench/method_template.py").read_text()
    imports = "from baselines.common.mine import Training\nclass NewMethod"
    workspace.write("baselines/mine.py", method.replace("class NewMethod", imports))
    workspace.write("baselines/common/mine.py", "from baselines.common.settings import Training")
    workspace.edit("baselines/bm25.py", "= 1.2", "= 0.3")
    workspace.edit("benchmark/report/contents.py", '"Cost"', '"Price"')
    workspace.configure(
        runs=LIGHT_RUNS | {"mine": {"method": "mine"}}, scalability={"encoders": []}
    )
    workspace.run("dvc", "repro")
    workspace.commit()
    return workspace


def test_an_old_workspace_works_as_it_is(old, tmp_path):
    workspace = old.copy(tmp_path / "copy")
    assert "RF: radio" in workspace.run("adbench", "predict", "--model", "mine", "An RF antenna.")
    workspace.run("adbench", "new", "other")
    assert trained(workspace.run("adbench", "repro", "report")) == {"other"}
    assert "## Price" in (workspace.reports / "README.md").read_text()


def test_an_upgrade_loses_no_edit_score_model_or_tracked_run(old, tmp_path):
    workspace = old.copy(tmp_path / "copy")
    client = MlflowClient(f"sqlite:///{workspace.folder}/mlflow.db")
    experiment = [client.get_experiment_by_name("adbench-demo").experiment_id]
    tracked = {run.info.run_id for run in client.search_runs(experiment)}

    assert "You edited or added benchmark/report/contents.py" in workspace.run("adbench", "upgrade")
    assert "Price" in (workspace.folder / "before-upgrade/benchmark/report/contents.py").read_text()
    left = {
        str(f.relative_to(workspace.folder))
        for f in workspace.folder.glob("[bs][aet][sna]*/**/*.py")
    }
    assert left == {"baselines/bm25.py", "baselines/mine.py", "baselines/common/mine.py"}
    assert trained(workspace.run("adbench", "repro", "--reuse")) == set()
    assert workspace.scores() == old.scores()
    assert "RF: radio" in workspace.run("adbench", "predict", "--model", "mine", "An RF antenna.")
    assert tracked <= {run.info.run_id for run in client.search_runs(experiment)}

    assert trained(workspace.run("dvc", "repro", "train", "sensitivity")) == {"mine", *LIGHT_RUNS}
    assert workspace.scores() == old.scores()


def test_the_released_parameters_are_still_valid(released, monkeypatch):
    monkeypatch.chdir(released.folder)
    files = profile_files(Path())
    assert len(files) == 7
    for profile in map(Profile, files.values()):
        for run in read_params(profile).runs:
            record = profile.results_folder("train", run) / "run.json"
            method, options = profile.method_and_options(run)
            if record.exists():
                stored = TrainingRecord.read(record).options
                assert dict(checked_options(method, options)) == dict(
                    checked_options(method, stored)
                )


def test_every_released_report_file_keeps_its_name_and_csv_columns(released):
    for old_file in (released.folder / "reports").rglob("*.*"):
        file = ROOT / old_file.relative_to(released.folder)
        assert file.exists(), file
        if file.suffix == ".csv":
            before, now = (next(csv.reader(f.read_text().splitlines())) for f in (old_file, file))
            assert now[: len(before)] == before, file
