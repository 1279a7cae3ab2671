"""Bring MLflow up to date with the stored results.

Stages that DVC skips log nothing, so no other stage talks to MLflow. A run is keyed by a hash of
its content: syncing again adds nothing, and a deleted store is rebuilt whole.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.files import fingerprint, write_json
from benchmark.report.tracker_entries import TrackerEntry, tracker_entries
from stages.common.opening import open_study
from stages.common.profile import Profile

LOCAL_STORE = "sqlite:///mlflow.db"
LOCAL_ARTIFACTS = Path("mlartifacts")
QUIET = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_LOGGING_LEVEL": "WARNING"}


def main(profile: Profile) -> None:
    logs = {_content_hash(log): log for log in tracker_entries(open_study(profile))}
    with _client() as client:
        experiment = _experiment(client, f"adbench-{profile.name}")
        missing = dict(logs)
        for run in client.search_runs([experiment], max_results=50_000):
            if "adbench.content" not in run.data.tags:
                continue  # someone else's
            if run.info.status != "FINISHED":  # an interrupted sync
                client.delete_run(run.info.run_id)
                continue
            is_current = str(
                missing.pop(run.data.tags["adbench.content"], None) is not None
            ).lower()
            if run.data.tags.get("adbench.current") != is_current:
                client.set_tag(run.info.run_id, "adbench.current", is_current)
        for content, log in missing.items():
            _log(client, experiment, content, log)
    write_json(profile.work / "tracked.json", {log.name: content for content, log in logs.items()})
    print(f"MLflow: {len(missing)} new runs in adbench-{profile.name}. `adbench ui` shows them.")


def tracking_uri() -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or LOCAL_STORE


@contextmanager
def _client() -> Iterator[Any]:
    os.environ.update(QUIET)
    from mlflow import MlflowClient
    from mlflow.exceptions import MlflowException
    from sqlalchemy.exc import SQLAlchemyError

    Path("work").mkdir(exist_ok=True)
    try:
        with FileLock("work/mlflow.lock"):  # two first uses of a database at once crash
            yield MlflowClient(tracking_uri())
    except (MlflowException, SQLAlchemyError) as error:
        raise BenchmarkError(
            f"MLflow failed: {first_line(error):.200}\nThe results are stored. Check "
            "MLFLOW_TRACKING_URI, or delete mlflow.db; then run `adbench repro` again."
        ) from error


def _experiment(client: Any, name: str) -> str:
    if found := client.get_experiment_by_name(name):
        if found.lifecycle_stage == "deleted":
            client.restore_experiment(found.experiment_id)
        return str(found.experiment_id)
    is_local = tracking_uri().startswith("sqlite:")  # a server chooses its own artifact folder
    location = (LOCAL_ARTIFACTS / name).resolve().as_uri() if is_local else None
    return str(client.create_experiment(name, location))


def _content_hash(log: TrackerEntry) -> str:
    return fingerprint(log.artifacts, log.name, log.parameters, log.tags, log.metrics)


def _log(client: Any, experiment: str, content: str, log: TrackerEntry) -> None:
    from mlflow.entities import Metric, Param

    tags = log.tags | {"adbench.content": content, "adbench.current": "true"}
    run = client.create_run(experiment, tags=tags, run_name=log.name).info.run_id
    now = int(time.time() * 1000)
    client.log_batch(
        run,
        [
            Metric(name, value, now, step)
            for name, points in log.metrics.items()
            for step, value in points
        ],
        [Param(name, value) for name, value in log.parameters.items()],
    )
    for file in log.artifacts:
        client.log_artifact(run, str(file))
    client.set_terminated(run)
