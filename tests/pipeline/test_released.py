"""Both promises, held against each release: its names, and a workspace that it made."""

import csv
import importlib
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from mlflow import MlflowClient

from adbench.profiles import profile_files
from adbench.starting.new_workspace import copy_files
from benchmark.analysis.results import Results
from stages.common.inventory import Inventory
from stages.common.profile import Profile
from tests.conftest import ROOT
from tests.support.signatures import signatures
from tests.support.workspace import LIGHT_RUNS, Workspace, trained

FIRST, SECOND = "def2d15", "546159a"
NAMES = json.loads((ROOT / "tests/fixtures/released/names.json").read_text())
# Inner parts of commands and stages, which neither the API nor a method could use.
REMOVED = [
    *(f"adbench.estimate.{name}" for name in ("IMPORT_SECONDS", "CHECKPOINT_COPIES", "Pace")),
    "stages.common.fitting.TRAINING_CODE",
]
REMOVED_SINCE_THE_SECOND = [
    "stages.common.inventory.scores_hash",
    "stages.common.publishing.current_recipe",
    "stages.common.publishing.is_made_here",
]
pytestmark = pytest.mark.xdist_group("released")


def lost_of(offered):
    return sorted(
        f"{module}.{name}"
        for module, names in offered.items()
        for name in names.split()
        if not hasattr(importlib.import_module(module), name)
    )


def test_every_name_of_the_first_release_is_importable_where_it_was():
    assert lost_of(NAMES) == sorted(REMOVED)


def source_of(commit, folder):
    """A release's source, as a folder to run `python -m adbench` in."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"needs the commit {commit} in git's history")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Workspace(folder)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return source_of(FIRST, tmp_path_factory.mktemp("first"))


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    return source_of(SECOND, tmp_path_factory.mktemp("second"))


@pytest.fixture(params=["first", "second"])
def released(request):
    return request.getfixturevalue(request.param)


def defined_names(release):
    """The public names that each module of a release defines."""
    names = {}
    for package in ("adbench", "baselines", "benchmark", "stages"):
        for file in (release.folder / package).rglob("[!_]*.py"):
            module = ".".join(file.relative_to(release.folder).with_suffix("").parts)
            found = re.findall(
                r"^(?:def |class |(?=\w+ *[:=] ))([a-zA-Z]\w*)",
                re.sub(r'(?s)""".*?"""', "", file.read_text()),
                re.M,
            )
            names[module] = " ".join(found)
    return names


def test_every_name_of_the_second_release_is_importable_where_it_was(second):
    assert lost_of(defined_names(second)) == REMOVED_SINCE_THE_SECOND


def test_every_released_call_from_a_method_or_the_api_is_still_valid(released, first):
    supported = ("adbench.expander", "adbench.expanding.expander", "adbench.showing.api")
    supported += ("baselines.", "benchmark.")
    offered = NAMES if released is first else defined_names(released)
    names = {module: own for module, own in offered.items() if module.startswith(supported)}
    shutil.copy(ROOT / "tests/support/signatures.py", released.folder)
    before = json.loads(released.run("signatures", json.dumps(names)).splitlines()[-1])
    now = signatures(names)
    # A method that is now made for each instance has no signature on its class.
    assert before.keys() - now.keys() <= {"benchmark.analysis.store.Store.record"}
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
def old(first, tmp_path_factory):
    """Made and run by the released code, with a method, a helper and edits of the user's."""
    workspace = Workspace(tmp_path_factory.mktemp("old") / "study")
    first.run("adbench", "init", workspace.folder)
    shutil.rmtree(workspace.folder / "profiles")
    method = (first.folder / "adbench/method_template.py").read_text()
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

    edited = workspace.copy(tmp_path / "edited")
    edited.edit("baselines/mine.py", "text.lower()", "text")
    assert trained(edited.run("adbench", "repro", "--reuse", "train")) == {"mine"}

    assert trained(workspace.run("dvc", "repro", "train", "sensitivity")) == {"mine", *LIGHT_RUNS}
    assert workspace.scores() == old.scores()


def test_an_edit_from_before_the_upgrade_that_was_never_trained_counts(old, tmp_path):
    workspace = old.copy(tmp_path / "copy")
    workspace.edit("baselines/mine.py", "text.lower()", "text")
    workspace.run("adbench", "upgrade")
    assert trained(workspace.run("adbench", "repro", "--reuse", "train")) == {"mine"}


def test_a_workspace_of_the_second_release_opens_whole_and_trains_nothing(second, tmp_path):
    second.run("adbench", "init", (workspace := Workspace(tmp_path / "study")).folder)
    shutil.rmtree(workspace.folder / "profiles")
    workspace.configure(runs=LIGHT_RUNS, scalability={"encoders": []})
    then = {"variables": {"PYTHONPATH": str(second.folder)}}
    workspace.run("adbench", "new", "mine", **then)
    workspace.run("adbench", "repro", **then)
    workspace.run("adbench", "export", "mine", "-o", "theirs.json", **then)
    workspace.configure(predictions={"theirs": {"file": "theirs.json"}})
    workspace.edit("dvc.yaml", "stages:\n", "# An edit of its owner's.\nstages:\n")
    workspace.run("adbench", "repro", **then)
    scores, metrics = workspace.scores(), workspace.metrics()
    assert "behaviour" not in workspace.record("mine")["recipe"]
    client = MlflowClient(f"sqlite:///{workspace.folder}/mlflow.db")
    experiment = [client.get_experiment_by_name("adbench-demo").experiment_id]
    tracked = {run.info.run_id for run in client.search_runs(experiment)}

    workspace.run("adbench", "compare", "mine", "theirs")
    assert not trained(workspace.run("adbench", "repro", "--reuse"))
    assert (workspace.scores(), workspace.metrics()) == (scores, metrics)
    assert tracked <= {run.info.run_id for run in client.search_runs(experiment)}
    assert "RF: radio" in workspace.run("adbench", "predict", "--model", "mine", "An RF antenna.")
    assert workspace.run("dvc", "repro", "train").count("was finished before, and is kept") == 3


def test_the_released_parameters_are_valid_and_their_scores_current(released, monkeypatch):
    """In a workspace with the release's profiles and reports, but with today's code."""
    folder = released.folder / "as a workspace"
    copy_files(released.folder, folder, ["params.yaml", "profiles", "reports"])
    monkeypatch.chdir(folder)
    profiles = [*map(Profile, profile_files(Path()).values())]
    assert len(profiles) >= 7
    for profile in profiles:
        inventory = Inventory(profile)
        assert not [recipe.fault for recipe in inventory.recipes.values() if recipe.fault]
        if (profile.reports / "results.json").exists():
            assert not inventory.gaps.missing
            assert Results.read(profile.reports / "results.json").claims


def test_every_released_report_file_keeps_its_name_and_csv_columns(released):
    for old_file in (released.folder / "reports").rglob("*.*"):
        file = ROOT / old_file.relative_to(released.folder)
        # A report has a table of runs in doubt only while one of its leaderboard is.
        assert file.exists() or file.stem in ("reused", "runs-in-doubt"), file
        if file.suffix == ".csv" and file.parent.name != "assets":
            before, now = (next(csv.reader(f.read_text().splitlines())) for f in (old_file, file))
            assert now[: len(before)] == before, file
