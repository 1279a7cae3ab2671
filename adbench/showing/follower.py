"""The process that `live_tracking` starts: `python -m adbench.showing.follower FILE STAGE ...`."""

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
from benchmark.analysis.score_reader import ScoreReader
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.metrics import mean_metrics
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED
from benchmark.core.recipe import Recipe
from benchmark.report import tracker_entries as entries
from stages.common.profile import Profile
from stages.common.tracker import LIVE_TAG, tracking

_SECONDS_BETWEEN_UPDATES = 3


def follow(events: Path, stage: str, params: str, run: str, padded_to: str = "") -> None:
    profile, num = Profile(Path(params)), int(padded_to or UNPADDED)
    name = f"{run}-{num}" if num else run
    recipe = Recipe.read(profile.recipe_file(run, first_seed=bool(num)))
    if recipe.fault:
        return
    batches = _batches(events.open("rb"))
    store = ScoreReader(
        profile.reports, trained=[run], external=[], seeds=[], retrained_encoders=[]
    )
    entry = entries.starting_entry(profile.name, store.key, name, "retrained" if num else "run")
    parameters = entries.parameters_of(recipe.method, recipe.options, recipe.seeds, num)
    with tracking(profile.name) as tracker:
        origin = entries.origin_of(recipe, store.key.data_hashes[num])
        for earlier in tracker.runs():  # a stage that is killed leaves its run open
            is_same_stage = earlier.info.run_name == name and LIVE_TAG in earlier.data.tags
            if is_same_stage and earlier.info.status == "RUNNING" and tracker.owns(earlier):
                tracker.client.set_terminated(earlier.info.run_id, "KILLED")
        run_id, has_finished = tracker.open(name, {LIVE_TAG: origin}), False
        tracker.log(run_id, replace(entry, parameters=parameters))
        for lines in batches:
            has_finished |= any("finished" in line for line in lines)
            if curves := _curves(lines, recipe.seeds[0]):
                tracker.log(run_id, entries.TrackerEntry(name, {}, {}, curves))
        if has_finished:
            entry.metrics.update(_final_scores(store, run, num, recipe.seeds))
            folder = profile.results_folder(stage, name)
            tracker.log(run_id, entries.with_record(entry, store.record(run, num), folder))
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
