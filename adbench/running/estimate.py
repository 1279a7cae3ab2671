"""How long the stale stages will take here, and how much they will write, from a few real steps."""

import math
import random
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from adbench.running.pipeline import HEAVY, PREPARATION, Pipeline
from baselines.common.run import Run
from benchmark.core.examples import Labelled
from benchmark.core.files import files_under
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED
from stages.common.profile import Profile

TIMED_SECONDS = 2.0
# Assumed, not timed: DVC's bookkeeping with a process's start, and importing torch.
STAGE_SECONDS, IMPORT_SECONDS = 5, 10
BYTES_PER_SCORE = 14
CHECKPOINT_COPIES = 8  # weights, best weights and AdamW's two moments; two checkpoints for a moment


@dataclass(frozen=True)
class Pace:
    """Seconds per pair, and what a run is like."""

    training: float
    scoring: float
    padded_scoring: float
    model_bytes: int
    run: Run


def print_estimate(pipeline: Pipeline, targets: Sequence[str]) -> None:
    print("Preparing the data, to count it.", flush=True)
    pipeline.run_serially(PREPARATION)
    estimator = _Estimator(pipeline.profile, pipeline.params.padding.nums)
    total_seconds = total_bytes = 0.0
    print(f"\n{'Stale stage':<58}{'Time':>10}{'Disk':>11}")
    for stage in pipeline.stale_stages(targets):
        seconds, size = estimator.of(stage.name)
        total_seconds, total_bytes = total_seconds + seconds, total_bytes + size
        print(f"{stage.name:<58}{_duration(seconds):>10}{size / 1e6:>8,.1f} MB", flush=True)
    print(
        f"{'In all, one at a time':<58}{_duration(total_seconds):>10}{total_bytes / 1e6:>8,.1f} MB"
    )
    print(
        f"Checkpoints take up to {estimator.checkpoint_bytes / 1e6:,.0f} MB more for each job; "
        f"{shutil.disk_usage('.').free / 1e6:,.0f} MB are free.\nTraining and scoring were timed "
        f"on samples. Starting a stage is assumed to take {STAGE_SECONDS} s, and {IMPORT_SECONDS} "
        "s more with torch."
    )


class _Estimator:
    def __init__(self, profile: Profile, nums: Sequence[int]) -> None:
        self._profile, self._nums = profile, nums
        self._data, self._pace = cache(profile.data.labelled), cache(self._measure)
        self.checkpoint_bytes = 0

    def of(self, stage: str) -> tuple[float, float]:
        """Seconds and bytes."""
        kind, _, name = stage.partition("@")
        if not stage.startswith(HEAVY) or (kind == "sensitivity" and not self._nums):
            return STAGE_SECONDS, 0
        name, _, num = name.rpartition("-") if kind == "scalability" else (name, "", UNPADDED)
        pace = self._pace(name)
        start = STAGE_SECONDS + IMPORT_SECONDS * ("training" in pace.run.options)
        if kind == "sensitivity":
            nums = self._nums[-1:] if pace.run.scores_candidates_independently else self._nums
            pairs = sum(self._pairs(SCORED_SPLITS, n) for n in nums)
            return start + pairs * pace.padded_scoring, pairs * BYTES_PER_SCORE
        seeds = len(self._profile.seeds) if kind == "train" else 1
        size = seeds * self._pairs(SCORED_SPLITS, int(num)) * BYTES_PER_SCORE
        return start + seeds * self._fit_seconds(pace, int(num)), size + pace.model_bytes * (
            kind == "train"
        )

    def _fit_seconds(self, pace: Pace, num: int) -> float:
        pairs, scored = self._pairs(["train"], num), self._pairs(SCORED_SPLITS, num)
        if training := pace.run.options.get("training"):
            pairs = round(pairs * training["epochs"])
            if pace.run.details().curves:
                validations = math.ceil(
                    pairs / training["batch_pairs"] / training["validate_every"]
                )
                scored += validations * self._pairs(["validation"], num)
                self.checkpoint_bytes = max(
                    self.checkpoint_bytes, CHECKPOINT_COPIES * pace.model_bytes
                )
        return pairs * pace.training + scored * pace.scoring

    def _pairs(self, splits: Sequence[str], num: int) -> int:
        return sum(_count_pairs(self._data(split, num)) for split in splits)

    def _measure(self, name: str) -> Pace:
        method, options = self._profile.method_and_options(name)
        one_epoch = dict(options)
        if "training" in options:
            epochs = min(math.ceil(options["training"].get("epochs", 1)), 1)
            one_epoch["training"] = options["training"] | {
                "epochs": epochs,
                "validate_every": 10**9,
            }
        run = Run(method, one_epoch, self._profile.seeds[0])
        validation = _sample(self._data("validation", UNPADDED), 2)

        def fit(sample: Labelled) -> None:
            nonlocal run
            run = Run(method, one_epoch, run.seed)
            run.fit(sample, validation)

        training = _seconds_per_pair(fit, self._data("train", UNPADDED))
        scoring, padded_scoring = (
            _seconds_per_pair(lambda sample: run.score(sample.examples), self._data("test", num))
            for num in (UNPADDED, max(self._nums, default=UNPADDED))
        )
        with tempfile.TemporaryDirectory() as folder:
            run.save(Path(folder))
            size = sum(file.stat().st_size for file in files_under(Path(folder)))
        run.options = Run(method, options, run.seed).options
        return Pace(training, scoring, padded_scoring, size, run)


def _seconds_per_pair(work: Callable[[Labelled], object], data: Labelled) -> float:
    """The slope between a tiny sample and one that is large enough, so fixed costs cancel."""

    def timed(size: int) -> tuple[float, int]:
        sample, start = _sample(data, size), time.perf_counter()
        work(sample)
        return time.perf_counter() - start, _count_pairs(sample)

    timed(2)  # the first call pays for imports
    (base_seconds, base_pairs), size = timed(2), 8
    while True:
        seconds, pairs = timed(size)
        if seconds - base_seconds >= TIMED_SECONDS / 2 or size >= len(data):
            return max(seconds - base_seconds, 0) / max(pairs - base_pairs, 1)
        size *= 3


def _sample(data: Labelled, size: int) -> Labelled:
    places = random.Random(0).sample(range(len(data)), min(size, len(data)))
    return Labelled([data.examples[p] for p in places], [data.labels[p] for p in places])


def _count_pairs(data: Labelled) -> int:
    return sum(len(example.candidates) for example in data.examples)


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.1f} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"
