"""Logging a trained run as an MLflow model that expands text."""

import tempfile
from importlib.metadata import requires
from pathlib import Path

import stages.track
from adbench.expanding.models import load_model
from adbench.workspace import BUNDLED, CODE
from benchmark.analysis.run_names import parts_of
from benchmark.core.errors import BenchmarkError
from stages.common.inventory import Inventory, RunStage
from stages.common.profile import Profile
from stages.common.stored import standing_in
from stages.common.tracker import tracking, tracking_uri

_SCRIPT = Path(__file__).with_name("pyfunc_model.py")


def log_model(profile: Profile, run: str) -> str:
    """Log the run as a model, and return its URI.

    adbench's code goes with it, since no package index has that.
    """
    model = load_model(run, profile.name)
    _refuse_a_stale_model(profile, run)
    stages.track.main(profile)
    package = Path(__file__).parents[1]
    code = [package] if BUNDLED.is_relative_to(package) else [package, *(BUNDLED / c for c in CODE)]
    with tracking(profile.name) as tracker, tempfile.TemporaryDirectory() as scratch:
        import mlflow

        current = [r for r in tracker.runs() if r.data.tags.get("adbench.current") == "true"]
        if not (named := [r for r in current if r.info.run_name == run]):
            raise BenchmarkError(
                f"{run} is not in the report of {profile.name}. Run "
                f"`adbench repro --profile {profile.name} --reuse`."
            )
        # Where a colleague has logged the same scores, the model gets a run of its own.
        own = [r.info.run_id for r in named if tracker.owns(r)]
        run_id = own[0] if own else tracker.open(run, {})
        model.copy_to(Path(scratch, "model"))
        mlflow.set_tracking_uri(tracking_uri())
        with mlflow.start_run(run_id):
            logged = mlflow.pyfunc.log_model(
                name=run,
                python_model=str(_SCRIPT),
                artifacts={"model": str(Path(scratch, "model"))},
                code_paths=list(map(str, code)),
                pip_requirements=[
                    line for line in requires("adbench") or [] if "extra" not in line
                ],
            )
    return str(logged.model_uri)


def _refuse_a_stale_model(profile: Profile, run: str) -> None:
    inventory = Inventory(profile)
    for part in inventory.params.fusion.runs.get(run) or parts_of(run):
        if part != run:
            _refuse_a_stale_model(profile, part)
    if run in inventory.params.runs:
        wanted = inventory.wanted(RunStage("train", run))
        if reason := standing_in(profile.output_folder("train", run), wanted).reason:
            raise BenchmarkError(
                f"The saved model of {run} is not current ({reason}). Run "
                f"`adbench repro --profile {profile.name} train@{run}`."
            )
