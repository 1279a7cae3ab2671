"""Training a run and storing its scores, for the train and scalability stages."""

import os
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from baselines.common.discovery import method_file
from baselines.common.run import Run
from benchmark.core.files import fingerprint, replacing_folder, write_json
from benchmark.core.splits import SCORED_SPLITS, PreparedData
from benchmark.core.stored import (
    RECORD_FILE,
    SCORES_FILE,
    Cost,
    Fit,
    RunRecord,
    ScoreSet,
    StoredScores,
    by_id,
)
from stages.common.machine import Stopwatch, hardware, peak_memory_mb, versions
from stages.common.profile import Profile

DICTIONARY_FILE = "dictionary.json"
TRAINING_CODE = ("benchmark/core", "baselines/common", "stages/common")


def fit_and_store(
    profile: Profile,
    name: str,
    *,
    num: int,
    seeds: Sequence[int],
    results: Path,
    model: Path | None,
) -> None:
    """Train once per seed. The first seed's model is saved in `model`, if that is given."""
    method, options = profile.method_and_options(name)
    data = profile.data
    train = replace(data.labelled("train", num), pair_folder=data.pair_folder(num))
    validation = data.labelled("validation", num)
    # A checkpoint belongs to the exact code, data, options and libraries that made it.
    inputs = [*map(Path, (*TRAINING_CODE, method_file(method))), data.pair_folder(num)]
    key = fingerprint(inputs, data.hash(num), options, versions())
    checkpoints = Path(os.environ.get("ADBENCH_CHECKPOINTS") or profile.work / "checkpoints")
    checkpoints /= f"{profile.name}-{results.name}"

    fits, sets = [], []
    with ExitStack() as outputs:  # no output is replaced until all are written
        for seed in seeds:
            run = Run(method, options, seed, checkpoints / key / str(seed))
            training = Stopwatch()
            run.fit(train, validation)
            train_time, scoring = training.read(), Stopwatch()
            scored = score_splits(run, data, num)
            fits.append(_fit_record(run, train_time, scoring.read(), scored))
            sets += scored
            if model and seed == seeds[0]:
                draft = outputs.enter_context(replacing_folder(model))
                run.save(draft)
                write_json(draft / DICTIONARY_FILE, data.dictionary(num))
        draft = outputs.enter_context(replacing_folder(results))
        StoredScores(sets=sets).write(draft / SCORES_FILE)
        RunRecord(
            method=method,
            options=run.options,
            num=num,
            data_hash=data.hash(num),
            fits=fits,
            hardware=hardware(),
            versions=versions(),
        ).write(draft / RECORD_FILE)
    shutil.rmtree(checkpoints, ignore_errors=True)


def score_splits(run: Run, data: PreparedData, num: int) -> list[ScoreSet]:
    sets, data_hash = [], data.hash(num)
    for split in SCORED_SPLITS:
        examples = data.labelled(split, num).examples
        scores = by_id(examples, run.score(examples))
        sets.append(
            ScoreSet(split=split, seed=run.seed, num=num, data_hash=data_hash, scores=scores)
        )
    return sets


def _fit_record(
    run: Run, training: tuple[float, float], scoring: tuple[float, float], scored: list[ScoreSet]
) -> Fit:
    details = run.details()
    cost = Cost(
        train_seconds=training[0] + details.resumed_seconds,
        train_cpu_seconds=training[1] + details.resumed_cpu_seconds,
        score_seconds=scoring[0],
        score_cpu_seconds=scoring[1],
        scored_examples=sum(len(part.scores) for part in scored),
        peak_memory_mb=peak_memory_mb(),
    )
    return Fit(seed=run.seed, cost=cost, details=details)
