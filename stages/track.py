"""Bring MLflow up to date with the stored results.

A stage that DVC skips or restores logs nothing, so this one has the last word. A run is keyed by a
hash of its content: syncing again adds nothing, and a deleted store is rebuilt whole.
"""

from filelock import FileLock

from benchmark.core.files import fingerprint, write_json
from benchmark.report.tracker_entries import TrackerEntry, tracker_entries
from stages.common.opening import open_study
from stages.common.profile import Profile
from stages.common.tracker import (
    LIVE_TAG,
    LOCAL_ARTIFACTS,
    LOCAL_STORE,
    QUIET,
    home,
    tracking,
    tracking_uri,
)

__all__ = ["LOCAL_ARTIFACTS", "LOCAL_STORE", "QUIET", "main", "tracking_uri"]  # as in version 0.1

_CONTENT, _CURRENT = "adbench.content", "adbench.current"


def main(profile: Profile) -> None:
    entries = {_content_hash(entry): entry for entry in tracker_entries(open_study(profile))}
    with tracking(profile.name) as tracker, FileLock(home() / "work/mlflow-sync.lock"):
        client, missing = tracker.client, dict(entries)
        opened: dict[tuple[str, str | None], str] = {}
        for run in tracker.runs():  # newest first
            tags, run_id = run.data.tags, run.info.run_id
            if not tracker.owns(run):
                if run.info.status == "FINISHED" and tags.get(_CURRENT) == "true":
                    missing.pop(tags.get(_CONTENT), None)
            elif _CONTENT not in tags:  # A stage or a search opened it.
                if run.info.status == "FINISHED":
                    opened.setdefault((run.info.run_name, tags.get(LIVE_TAG)), run_id)
            elif run.info.status != "FINISHED":  # an interrupted sync
                client.delete_run(run_id)
            else:
                is_current = str(missing.pop(tags[_CONTENT], None) is not None).lower()
                if tags.get(_CURRENT) != is_current:
                    client.set_tag(run_id, _CURRENT, is_current)
        for content, entry in missing.items():
            own = opened.get((entry.name, entry.origin)) if entry.origin else None
            run_id = own or tracker.open(entry.name, {_CONTENT: content})
            tracker.log(run_id, entry)
            for tag in ((_CURRENT, str(not tracker.is_temporary).lower()), (_CONTENT, content)):
                client.set_tag(run_id, *tag)
            if not own:
                client.set_terminated(run_id)
    write_json(profile.work / "tracked.json", {e.name: content for content, e in entries.items()})
    print(f"MLflow: {len(missing)} new runs in {tracker.name}. `adbench ui` shows them.")


def _content_hash(entry: TrackerEntry) -> str:
    return fingerprint(entry.artifacts, entry.name, entry.parameters, entry.tags, entry.metrics)
