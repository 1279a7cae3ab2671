"""Both promises, held against each release: its manual's names, and a workspace that it made."""

import csv
import importlib
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from mlflow import MlflowClient

from adbench.migrations import migrate
from adbench.starting.new_workspace import copy_files
from benchmark.analysis.results import Results
from stages.identity.inventory import Inventory
from stages.identity.recipes import options_of
from stages.parameters.entries import profile_files
from stages.parameters.profile import Profile
from tests.conftest import ROOT
from tests.support.models import TINY
from tests.support.workspace import LIGHT_RUNS, Workspace, trained

FIRST, SECOND, THIRD = "def2d15", "546159a", "88b541f"
DOCUMENTED = {
    "adbench": "Expander BenchmarkError compare table results",
    "benchmark.core.examples": "Example Labelled Scores",
    "benchmark.core.run_files": "Details",
    "baselines.common.options": "Pretrained Training",
    "baselines.common.neural.sentence_models": "sentence_transformer details_of",
}
pytestmark = pytest.mark.xdist_group("released")


@pytest.mark.parametrize("module", DOCUMENTED)
def test_every_name_that_the_released_manual_shows_is_where_it_was(module):
    assert all(hasattr(importlib.import_module(module), x) for x in DOCUMENTED[module].split())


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


@pytest.fixture(scope="module")
def third(tmp_path_factory):
    return source_of(THIRD, tmp_path_factory.mktemp("third"))


@pytest.fixture(params=["first", "second", "third"])
def released(request):
    return request.getfixturevalue(request.param)


def tracked_runs(workspace):
    client = MlflowClient(f"sqlite:///{workspace.folder}/mlflow.db")
    experiments = [each.experiment_id for each in client.search_experiments()]
    return {run.info.run_id for run in client.search_runs(experiments)}


@pytest.fixture(scope="module")
def old(first, tmp_path_factory):
    """Made and run by the released code, with a method, a helper and edits of the user's."""
    workspace = Workspace(tmp_path_factory.mktemp("old") / "study")
    first.run("adbench", "init", workspace.folder)
    shutil.rmtree(workspace.folder / "profiles")
    method = (first.folder / "adbench/method_template.py").read_text()
    imports = "from baselines.common.mine import Labelled\nclass NewMethod"
    workspace.write("baselines/mine.py", method.replace("class NewMethod", imports))
    workspace.write("baselines/common/mine.py", "from benchmark.core.examples import Labelled")
    workspace.edit("baselines/bm25.py", "= 1.2", "= 0.3")
    workspace.edit("benchmark/report/contents.py", '"Cost"', '"Price"')
    workspace.configure(
        runs=LIGHT_RUNS | {"mine": {"method": "mine"}}, scalability={"encoders": []}
    )
    workspace.run("dvc", "repro")
    workspace.commit()
    return workspace


def test_a_workspace_of_the_first_release_is_told_to_upgrade(old):
    assert "Run `adbench upgrade`" in old.run("adbench", "repro", fails=True)


def test_an_upgrade_loses_no_edit_score_model_or_tracked_run(old, tmp_path):
    workspace = old.copy(tmp_path / "copy")
    tracked = tracked_runs(workspace)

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
    assert tracked <= tracked_runs(workspace)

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
    tracked = tracked_runs(workspace)

    workspace.run("adbench", "compare", "mine", "theirs")
    assert not trained(workspace.run("adbench", "repro", "--reuse"))
    assert (workspace.scores(), workspace.metrics()) == (scores, metrics)
    assert tracked <= tracked_runs(workspace)
    assert "RF: radio" in workspace.run("adbench", "predict", "--model", "mine", "An RF antenna.")
    assert workspace.run("dvc", "repro", "train").count("was finished before, and is kept") == 3


def test_what_a_user_of_the_third_release_wrote_and_stored_goes_on_working(third, tmp_path):
    """Its template, the manual's two examples, an own data set, models and an MLflow store."""
    third.run("adbench", "init", (workspace := Workspace(tmp_path / "study")).folder)
    shutil.rmtree(workspace.folder / "profiles")
    for own, source in {"tuned": "binary_classification", "alike": "embedding_similarity"}.items():
        workspace.write(
            f"baselines/{own}.py", (third.folder / f"baselines/{source}.py").read_text()
        )
    tuned = {"method": "tuned", "encoder": TINY, "training": {"epochs": 0.3}}
    runs = LIGHT_RUNS | {"tuned": tuned, "alike": {"method": "alike", "encoder": TINY}}
    workspace.configure(runs=runs, scalability={"encoders": []})
    then = {"variables": {"PYTHONPATH": str(third.folder)}}
    workspace.run("adbench", "new", "mine", **then)
    workspace.run("adbench", "add-data", "notes", "--train", "data/demo/sentences.tsv", **then)
    workspace.run("adbench", "repro", **then)
    workspace.run("adbench", "repro", "--profile", "notes", "train@bm25", **then)
    asking = ("adbench", "predict", "--model", "tuned", "An RF antenna.")
    answer, tracked = workspace.run(*asking, **then), tracked_runs(workspace)
    scores, metrics = workspace.scores(), workspace.metrics()

    assert workspace.run(*asking) == answer
    assert not trained(workspace.run("adbench", "repro", "--reuse"))
    assert (workspace.scores(), workspace.metrics()) == (scores, metrics)
    assert tracked <= tracked_runs(workspace)
    workspace.run("adbench", "export", "bm25", "--profile", "notes", "-o", "notes.json")
    shutil.rmtree(workspace.folder / "work/demo/seeds")
    assert trained(workspace.run("adbench", "repro", "evaluate")) == {*runs, "mine"}
    assert workspace.metrics() == metrics


def test_the_released_parameters_are_valid_and_their_scores_current(released, monkeypatch):
    """In a workspace with the release's profiles and reports, but with today's code."""
    folder = released.folder / "as a workspace"
    copy_files(released.folder, folder, ["dvc.yaml", "params.yaml", "profiles", "reports"])
    monkeypatch.chdir(folder)
    migrate()
    profiles = [*map(Profile, profile_files(Path()).values())]
    assert len(profiles) >= 7
    for profile in profiles:
        for run in profile.runs:
            options_of(profile, run)
        if (profile.reports / "results.json").exists():
            assert not Inventory(profile).missing
            assert Results.read(profile.reports / "results.json").claims


# The manual named none of these, and the changelog says where their figures are.
CUT = "reused|runs(-in-doubt)?|best|effects|published-results|(the-(fall|paper-s)|alpha)-.*"


def test_every_released_report_file_keeps_its_name_and_csv_columns(released):
    for old_file in (released.folder / "reports").rglob("*.*"):
        file = ROOT / old_file.relative_to(released.folder)
        assert file.exists() or re.fullmatch(CUT, file.stem), file
        if file.suffix == ".csv" and file.parent.name != "assets":
            before, now = (next(csv.reader(f.read_text().splitlines())) for f in (old_file, file))
            assert now[: len(before)] == before, file
