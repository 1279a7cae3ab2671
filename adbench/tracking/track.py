"""Bring MLflow up to date with the stored results.

A stage that DVC skips or restores logs nothing, so this one has the last word. A run is keyed by a
hash of its content: syncing again adds nothing, and a deleted store is rebuilt whole.
"""

from collections.abc import Mapping

from filelock import FileLock

from adbench.tracking.entries import TrackerEntry, final_scores, parameters_of, tracker_entries
from adbench.tracking.store import LIVE_TAG, Tracker, home, tracking
from benchmark.core.errors import BenchmarkError, first_line, warn_once
from benchmark.core.files import fingerprint, write_json
from benchmark.core.prepared import UNPADDED
from stages.identity.tries import Try
from stages.opening import Opened
from stages.parameters.profile import Profile

_CONTENT, CURRENT, _SUPERSEDED = "adbench.content", "adbench.current", " (superseded)"


def main(profile: Profile) -> str:
    """Returns the id of the profile's experiment."""
    opened = Opened(profile)  # Without any current score, all that the store has is marked so.
    has_scores = any(map(opened.inventory.has, profile.stages()))
    entries = {_content_hash(x): x for x in (tracker_entries(opened.study) if has_scores else ())}
    with tracking(profile) as tracker, FileLock(home() / "work/mlflow-sync.lock"):
        missing = _sync(tracker, entries)
    write_json(profile.work / "tracked.json", {e.name: content for content, e in entries.items()})
    print(f"MLflow: {len(missing)} new runs in {tracker.name}. `adbench ui` shows them.")
    return tracker.experiment


def _sync(tracker: Tracker, entries: Mapping[str, TrackerEntry]) -> dict[str, TrackerEntry]:
    """Mark each run as current or superseded, and return the entries that had to be logged."""
    client, missing, ids = tracker.client, dict(entries), {}
    live: dict[tuple[str, str | None], str] = {}
    for run in tracker.runs():  # newest first
        tags, run_id, name = run.data.tags, run.info.run_id, run.info.run_name
        if not tracker.owns(run):
            if run.info.status == "FINISHED" and tags.get(CURRENT) == "true":
                missing.pop(tags.get(_CONTENT), None)
        elif _CONTENT not in tags:  # A stage or a search opened it.
            if run.info.status == "FINISHED":
                live.setdefault((name, tags.get(LIVE_TAG)), run_id)
        elif run.info.status != "FINISHED":  # an interrupted sync
            client.delete_run(run_id)
        else:
            is_current = missing.pop(tags[_CONTENT], None) is not None
            due = name.removesuffix(_SUPERSEDED) + _SUPERSEDED * (not is_current)
            if (tags.get(CURRENT), name) != (str(is_current).lower(), due):
                client.set_tag(run_id, CURRENT, str(is_current).lower())
                client.update_run(run_id, name=due)
            ids[due] = run_id
    for content, entry in missing.items():
        own = live.get((entry.name, entry.origin)) if entry.origin else None
        marks = {CURRENT: str(not tracker.is_temporary).lower(), _CONTENT: content}
        ids[entry.name] = run_id = own or tracker.open(entry.name, marks)
        end = tracker.log(run_id, entry)
        for tag in marks.items() if own else ():  # A finished run is marked only once it is whole.
            client.set_tag(run_id, *tag)
        client.set_terminated(run_id, end_time=end)
    for entry in entries.values() if missing else ():
        if entry.name in ids and entry.parent in ids:
            client.set_tag(ids[entry.name], "mlflow.parentRunId", ids[entry.parent])
    return missing


def log_try(profile: Profile, run: str, tried: Try) -> None:
    tags = {"adbench.profile": profile.name, "adbench.kind": "try"}
    parameters = parameters_of(tried.method, tried.options, [tried.seed], UNPADDED)
    scores = final_scores({"validation": tried.validation})
    entry = TrackerEntry(run, parameters, tags, scores, seconds=tried.cpu_seconds)
    try:
        with tracking(profile) as tracker:
            run_id = tracker.open(f"{run} (try)", tags)
            tracker.client.set_terminated(run_id, end_time=tracker.log(run_id, entry))
    except BenchmarkError as error:
        warn_once(f"The search goes on without MLflow. {first_line(error)}")


def _content_hash(entry: TrackerEntry) -> str:
    return fingerprint(entry.artifacts, entry.name, entry.parameters, entry.tags, entry.metrics)
