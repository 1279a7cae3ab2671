"""Writing to MLflow. The stored files stay the truth, so a store can always be built again."""

import os
import platform
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from adbench.tracking.entries import DESCRIPTION, Curves, TrackerEntry
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.files import fingerprint
from benchmark.report.renderers.markdown import escape
from stages.parameters.profile import Profile

_DATABASE = "mlflow.db"
_OWNER_TAG, _EXPERIMENT_TAG = "adbench.workspace", "adbench.dvc_experiment"
LOCAL_STORE = f"sqlite:///{_DATABASE}"
LOCAL_ARTIFACTS = Path("mlartifacts")
QUIET = {
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_LOGGING_LEVEL": "WARNING",
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
}
# By default, MLflow keeps trying a server that is down for four minutes.
_IMPATIENT = {"MLFLOW_HTTP_REQUEST_MAX_RETRIES": "1", "MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR": "1"}
LIVE_TAG = "adbench.live"
"""Marks a run that its stage opened, in the end with a hash of its recipe. `track` completes it."""


def home() -> Path:
    """The workspace. `dvc exp run --temp` and `--queue` work in a copy, which is then deleted."""
    is_experiment = "DVC_EXP_BASELINE_REV" in os.environ
    root = Path(os.environ.get("DVC_ROOT", ".") if is_experiment else ".")
    return Path() if root.resolve() == Path.cwd() else root


def tracking_uri() -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{home() / _DATABASE}"


class Tracker:
    """One profile's experiment. On a shared server, it holds other people's runs too."""

    def __init__(self, client: Any, profile: Profile) -> None:
        name, self._is_private = f"adbench-{profile.name}", profile.is_private
        self.client, self.name = client, name
        self._tags = {_OWNER_TAG: fingerprint([], platform.node(), str(Path.cwd()))}
        self.is_temporary = home() != Path()
        if self.is_temporary:
            self._tags[_EXPERIMENT_TAG] = os.environ.get("DVC_EXP_NAME", "")
        is_local = tracking_uri().startswith("sqlite:")  # a server chooses its own artifact folder
        location = (home() / LOCAL_ARTIFACTS / name).resolve().as_uri() if is_local else None
        if not (found := client.get_experiment_by_name(name)):
            found = client.get_experiment(client.create_experiment(name, location))
        self.experiment, settings = str(found.experiment_id), profile.params.report
        if found.lifecycle_stage == "deleted":
            client.restore_experiment(self.experiment)
        about = escape(f"{settings.title}. Methods compared on {settings.data}. {settings.caveat}")
        # Without its kind, MLflow would open the experiment as one about language models.
        for tag in ((DESCRIPTION, about), ("mlflow.experimentKind", "custom_model_development")):
            if tag[0] not in found.tags:
                client.set_experiment_tag(self.experiment, *tag)
        if location and tracking_uri() == LOCAL_STORE and found.artifact_location != location:
            self._follow_move(found.artifact_location, location)

    def runs(self) -> list[Any]:
        return list(self.client.search_runs([self.experiment], max_results=50_000))

    def owns(self, run: Any) -> bool:
        """Whether this workspace made the run, and so may change it."""
        tags = run.data.tags
        is_in_own_store = tracking_uri() == LOCAL_STORE and _EXPERIMENT_TAG not in tags
        return is_in_own_store or tags.get(_OWNER_TAG) == self._tags[_OWNER_TAG]

    def open(self, name: str, tags: dict[str, str]) -> str:
        tags = tags | self._tags
        return str(self.client.create_run(self.experiment, tags=tags, run_name=name).info.run_id)

    def log(self, run: str, entry: TrackerEntry) -> int:
        """Add what the run lacks of `entry`. Returns the end time that gives it its duration."""
        from mlflow.entities import Dataset, DatasetInput, InputTag, Metric, Param, RunTag

        now, stored = int(time.time() * 1000), self.client.get_run(run)
        points = [
            Metric(name, value, now, step)
            for name, curve in self._lacking(run, entry.metrics, stored.data.metrics).items()
            for step, value in curve
        ]
        parameters = [Param(*pair) for pair in entry.parameters.items()]
        self.client.log_batch(run, points, parameters, [RunTag(*tag) for tag in entry.tags.items()])
        if entry.dataset:
            dataset = Dataset(**entry.dataset, source_type="local")
            context = InputTag("mlflow.data.context", "eval")
            self.client.log_inputs(run, [DatasetInput(dataset, [context])])
        for file in () if self._is_private else entry.artifacts:  # They hold ids and acronyms.
            (self.client.log_artifacts if file.is_dir() else self.client.log_artifact)(
                run, str(file), file.name if file.is_dir() else None
            )
        return int(stored.info.start_time + round(1000 * entry.seconds))

    def _lacking(self, run: str, curves: Curves, present: Collection[str]) -> Curves:
        def known(name: str) -> set[tuple[int, float]]:
            history = self.client.get_metric_history(run, name) if name in present else []
            return {(point.step, point.value) for point in history}

        return {name: sorted(set(curve) - known(name)) for name, curve in curves.items()}

    def _follow_move(self, old: str, new: str) -> None:
        """Point the store at a moved workspace, in SQL, since MLflow has no call for it."""
        if not old.endswith(f"/{LOCAL_ARTIFACTS}/{self.name}"):
            return  # its owner chose that place
        with closing(sqlite3.connect(_DATABASE)) as database, database:
            for table in ("experiments", "runs", "logged_models"):
                column = "artifact_uri" if table == "runs" else "artifact_location"
                update = f"UPDATE {table} SET {column} = replace({column}, ?, ?)"
                database.execute(
                    f"{update} WHERE experiment_id = ?", (old, new, int(self.experiment))
                )


@contextmanager
def tracking(profile: Profile) -> Iterator[Tracker]:
    os.environ.update(_IMPATIENT | os.environ | QUIET)
    from mlflow import MlflowClient
    from mlflow.exceptions import MlflowException
    from sqlalchemy.exc import SQLAlchemyError

    (home() / "work").mkdir(exist_ok=True)
    try:
        with FileLock(home() / "work/mlflow.lock"):  # two first uses of a database at once crash
            tracker = Tracker(MlflowClient(tracking_uri()), profile)
        yield tracker
    except (MlflowException, SQLAlchemyError, sqlite3.Error) as error:
        raise BenchmarkError(
            f"MLflow failed: {first_line(error):.200}\nThe results are stored. Check "
            "MLFLOW_TRACKING_URI, or delete mlflow.db; then run `adbench repro` again."
        ) from error
