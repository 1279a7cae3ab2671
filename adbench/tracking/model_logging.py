"""Logging a trained run as an MLflow model that expands text."""

import tempfile
from importlib.metadata import requires
from pathlib import Path

from adbench.expanding.models import load_model
from adbench.tracking import track
from adbench.tracking.store import tracking, tracking_uri
from adbench.workspace import BUNDLED, CODE
from benchmark.core.errors import BenchmarkError
from stages.parameters.profile import Profile

_SCRIPT = Path(__file__).with_name("pyfunc_model.py")


def log_model(profile: Profile, run: str) -> str:
    """Log the run as a model, and return its URI.

    adbench's code goes with it, since no package index has that.
    """
    if profile.is_private:
        raise BenchmarkError(f"A model holds words of its data, and {profile.file} is private.")
    model = load_model(run, profile.name)
    track.main(profile)
    package = Path(__file__).parents[1]
    code = [package] if BUNDLED.is_relative_to(package) else [package, *(BUNDLED / c for c in CODE)]
    with tracking(profile) as tracker, tempfile.TemporaryDirectory() as scratch:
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
                pip_requirements=[x for x in requires("adbench") or [] if "extra" not in x],
            )
    return str(logged.model_uri)
