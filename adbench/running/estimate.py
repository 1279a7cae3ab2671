"""How long the stale stages will take here, and how much they will write."""

import shutil
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import numpy as np

from adbench.running.pipeline import PREPARATION, Pipeline
from adbench.running.plan import duration, reusable_stages
from adbench.running.rehearsal import Rehearsal, pairs_in, start_seconds
from baselines.common.discovery import constructor_arguments, method_class
from baselines.common.options import device_of
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED
from stages.borrowing import joined, training_sets
from stages.identity.inventory import Inventory
from stages.identity.recipes import options_of
from stages.parameters.profile import Profile, RunStage
from stages.train import are_built_alike

STAGE_SECONDS = 2
"""The time assumed for DVC's bookkeeping, and for a stage that is not timed."""
BYTES_PER_SCORE = 14
COPIES = 3
"""How often a result lies on disk: as the stage's output, in DVC's cache, and as a kept copy."""


def print_estimate(pipeline: Pipeline, targets: Sequence[str], *, reuse: bool = False) -> None:
    print("Preparing the data, to count it.", flush=True)
    pipeline.run_serially(PREPARATION)
    reused = reusable_stages(Inventory(pipeline.profile)) if reuse else set()
    stale = [stage.name for stage in pipeline.stale_stages(targets) if stage.name not in reused]
    estimator = Estimator(profile := pipeline.profile, stale)
    of_runs = {str(x): x for x in profile.stages() if str(x) in stale and x.kind != "predictions"}
    total_seconds = total_bytes = 0.0
    print(f"\n{'Stale stage':<58}{'Time':>10}{'Disk':>11}")
    # Run by run, so that each model is loaded once.
    ordered = sorted(of_runs, key=lambda name: of_runs[name].run)
    for name in ordered + [name for name in stale if name not in of_runs]:
        seconds, size = estimator.of(of_runs[name]) if name in of_runs else (STAGE_SECONDS, 0)
        total_seconds, total_bytes = total_seconds + seconds, total_bytes + size
        print(f"{name:<58}{duration(seconds):>10}{size / 1e6:>8,.1f} MB", flush=True)
    print(
        f"{'In all, one at a time':<58}{duration(total_seconds):>10}{total_bytes / 1e6:>8,.1f} MB"
    )
    print(
        f"Checkpoints take up to {2 * estimator.checkpoint_bytes / 1e6:,.0f} MB more for each job; "
        f"{shutil.disk_usage('.').free / 1e6:,.0f} MB are free.\nStarting, loading, training, "
        "validating, checkpoints and scoring were timed on samples. All else is assumed to take "
        f"{STAGE_SECONDS} s a stage."
    )


class Estimator:
    def __init__(self, profile: Profile, stale: Sequence[str] = ()) -> None:
        self._profile, self._nums, self._stale = profile, profile.params.padding.nums, stale
        self._data, self._rehearsal = cache(profile.data.labelled), lru_cache(1)(self._rehearse)
        self._fit, self._score = cache(self._fit_seconds), cache(self._score_seconds)
        self.checkpoint_bytes = 0.0

    def of(self, stage: RunStage) -> tuple[float, float]:
        """The seconds that the stage will take, and the bytes that it will write."""
        if stage.kind == "sensitivity" and not self._profile.nums_of(stage.run):
            return STAGE_SECONDS, 0
        run, rehearsal = stage.run, self._rehearsal(stage.run)
        self._fit(run, UNPADDED)  # only a fitted method can score
        arguments = constructor_arguments(rehearsal.run.name)
        start = STAGE_SECONDS + start_seconds(neural=bool(device_of(rehearsal.run.options)))
        nums = [stage.num]
        if stage.kind == "sensitivity":
            nums = list(self._nums[-1:] if rehearsal.run.scores_independently else self._nums)
        seconds = rehearsal.load_seconds + sum(self._at(n, self._score, run, "test") for n in nums)
        size = (
            sum(pairs_in(self._data(s, n)) for s in SCORED_SPLITS for n in nums) * BYTES_PER_SCORE
        )
        if stage.kind != "sensitivity":
            folds = self._profile.folds_of(self._profile.runs[run])
            seconds += len(folds) * self._at(stage.num, self._fit, run, "train")
        if stage.kind == "train":
            seeds = len(self._profile.runs[run].seeds) if "seed" in arguments else 1
            saving, model_bytes = rehearsal.save()
            seconds, size = seeds * seconds + COPIES * saving, seeds * size + model_bytes
            if self._profile.runs[run].trained_in or self.takes_parents_model(run):
                seconds -= self._fit(run, UNPADDED)
        retrained = self._profile.retrained_with(run) if stage.kind == "sensitivity" else []
        costs = [(start + seconds, COPIES * size), *map(self.of, retrained)]
        return sum(cost[0] for cost in costs), sum(cost[1] for cost in costs)

    def takes_parents_model(self, run: str) -> bool:
        """Whether the run differs from its parent only in scoring, and will find its model."""
        profile, method = self._profile, self._profile.runs[run].method
        if (parent := profile.variants.get(run, "")) not in profile.runs:
            return False
        own, theirs = (profile.params.runs[name].model_dump() for name in (run, parent))
        changed = {name for name in own if own[name] != theirs.get(name)}
        scoring = getattr(method_class(method), "scoring_options", ())
        has_model = f"train@{parent}" in self._stale or profile.model_folder(parent).exists()
        if not (has_model and scoring and changed <= set(scoring)):
            return False
        return are_built_alike(method, options_of(profile, run), options_of(profile, parent))

    def _at(self, num: int, seconds: Callable[[str, int], float], run: str, split: str) -> float:
        """The time at a Num, interpolated between the original and the largest dictionary."""
        ends = (UNPADDED, self._nums[-1]) if num else (UNPADDED,)
        pairs = [pairs_in(self._data(split, each)) for each in (num, *ends)]
        return float(np.interp(pairs[0], pairs[1:], [seconds(run, end) for end in ends]))

    def _rehearse(self, run: str) -> Rehearsal:
        plan = self._profile.runs[run]
        return Rehearsal(plan.method, options_of(self._profile, run), plan.seeds[0])

    def _fit_seconds(self, run: str, num: int) -> float:
        rehearsal = self._rehearsal(run)
        train = joined(training_sets(self._profile, run, self._profile.runs[run], num))
        seconds = rehearsal.fit_seconds(train, self._data("validation", num) or train.share(0.1))
        self.checkpoint_bytes = max(self.checkpoint_bytes, rehearsal.checkpoint_bytes)
        return seconds

    def _score_seconds(self, run: str, num: int) -> float:
        validation, test = (self._data(split, num) for split in SCORED_SPLITS)
        share = pairs_in(validation) / pairs_in(test)
        return self._rehearsal(run).score_seconds(test) * (1 + share)
