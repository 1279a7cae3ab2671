"""The process that `live` starts: `python -m adbench.tracking.follower FILE STAGE ...`."""

import json
import select
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import numpy as np

from adbench.running.processes import collect_garbage_less
from adbench.tracking import entries
from adbench.tracking.store import LIVE_TAG, tracking
from benchmark.analysis.score_reader import ScoreReader
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.metrics import mean_metrics
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from stages.parameters.profile import Profile, RunStage

_SECONDS_BETWEEN_UPDATES = 3


def follow(events: Path, kind: str, params: str, run: str, padded_to: str = "") -> None:
    profile, num = Profile(Path(params)), int(padded_to or UNPADDED)
    stage, plan, batches = RunStage(kind, run, num), profile.run(run), _batches(events.open("rb"))
    name, seeds = stage.name, plan.seeds[: 1 if num else None]
    store = ScoreReader(
        profile.work, AnswerKey.read(profile.reports / KEY_FILE), run_seeds={run: seeds}
    )
    title, role = profile.params.report.name, "retrained" if num else "run"
    entry = entries.starting_entry(profile.name, title, store.key, name, role)
    with tracking(profile) as tracker:
        for earlier in tracker.runs():  # a stage that is killed leaves its run open
            is_same_stage = earlier.info.run_name == name and LIVE_TAG in earlier.data.tags
            if is_same_stage and earlier.info.status == "RUNNING" and tracker.owns(earlier):
                tracker.client.set_terminated(earlier.info.run_id, "KILLED")
        run_id, has_finished = tracker.open(name, {LIVE_TAG: ""}), False
        tracker.log(run_id, replace(entry, parameters={"method": plan.method}))
        for lines in batches:
            has_finished |= any("finished" in line for line in lines)
            if curves := _curves(lines, seeds[0]):
                tracker.log(run_id, entries.TrackerEntry(name, {}, {}, curves))
        if has_finished:
            recipe = (record := store.record(run, num)).recipe
            entry.metrics.update(_final_scores(store, run, num, recipe.seeds))
            entry.tags[LIVE_TAG] = recipe.digest
            tracker.log(run_id, entries.with_record(entry, record, profile.output_folder(stage)))
        tracker.client.set_terminated(run_id, "FINISHED" if has_finished else "FAILED")


def _batches(file: IO[bytes]) -> Iterator[list[dict[str, Any]]]:
    """The new lines of `file`, until the stage ends."""
    waiting, has_ended = b"", False
    with file:
        while not has_ended:
            has_ended = bool(select.select([sys.stdin], [], [], _SECONDS_BETWEEN_UPDATES)[0])
            *lines, waiting = (waiting + file.read()).split(b"\n")
            yield [json.loads(line) for line in lines]


def _curves(lines: list[dict[str, Any]], first_seed: int) -> entries.Curves:
    curves: entries.Curves = {}
    for line in lines:
        for name, value in line.get("values", {}).items():
            curve = curves.setdefault(entries.curve_name(name, line["seed"], first_seed), [])
            curve.append((line["step"], round(value, 6)))
    return curves


def _final_scores(store: ScoreReader, run: str, num: int, seeds: list[int]) -> entries.Curves:
    by_split = {}
    for split in filter(store.key.uses, SCORED_SPLITS):
        answers = store.answers(split, num)
        scores = (store.scores(run, split, seed=s, num=num, retrained=bool(num)) for s in seeds)
        by_split[split] = mean_metrics(answers.gold, np.array([*map(answers.predict, scores)]))
    return entries.final_scores(by_split)


if __name__ == "__main__":
    collect_garbage_less()
    with suppress(KeyboardInterrupt):
        try:
            follow(Path(sys.argv[1]), *sys.argv[2:])
        except (BenchmarkError, OSError) as error:
            print(f"WARNING: training goes on without MLflow. {first_line(error)}", file=sys.stderr)
