"""Training a run and storing its scores, for the train and scalability stages."""

import hashlib
import os
import shutil
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from baselines.common.options import device_of
from baselines.common.run import Run
from baselines.common.watching import watchers
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint, replacing, replacing_folder, write_json
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED, PreparedData
from benchmark.core.run_files import (
    RECORD_FILE,
    SCORES_FILE,
    Fit,
    ScoreSet,
    StoredScores,
    TrainingRecord,
    Usage,
    by_id,
)
from benchmark.core.yaml_files import read_yaml
from stages.common.machine import Stopwatch, git_commit, hardware, peak_memory_mb, versions
from stages.common.profile import Profile
from stages.common.recipes import HeldRecipe

DICTIONARY_FILE = "dictionary.json"
_MODEL = "model"
Finished = tuple[TrainingRecord, list[ScoreSet]]
"""One seed's record and scores."""


def fit_and_store(profile: Profile, run: str, num: int = UNPADDED) -> None:
    """Unpadded, train every seed and save the first one's model. Padded, train the first alone."""
    _Fitting(profile, run, num).store()


class _Fitting:
    def __init__(self, profile: Profile, run: str, num: int) -> None:
        self._profile, self._run, self._num = profile, run, num
        self._held = HeldRecipe(profile, run, first_seed=num != UNPADDED)
        self._recipe, self._commit = self._held.recipe, git_commit()
        self._data_hash = profile.data.hash(num)
        self._stage = ("train", run) if num == UNPADDED else ("scalability", f"{run}-{num}")
        self._kept = profile.seeds_folder(self._stage[1])
        parent = Path(os.environ.get("ADBENCH_CHECKPOINTS") or profile.work / "checkpoints")
        self._checkpoints = parent / f"{profile.name}-{self._stage[1]}"

    def store(self) -> None:
        recipe, profile = self._recipe, self._profile
        if self._is_forced():
            shutil.rmtree(self._kept)
            published = []
        else:
            published = [profile.results_folder(*self._stage)]
        seeds = [self._finished(seed, published) or self._train(seed) for seed in recipe.seeds]
        self._held.confirm()
        fits = [record.fits[0] for record, _ in seeds]
        record = seeds[-1][0].model_copy(update={"fits": fits, "recipe": recipe})
        with ExitStack() as outputs:  # no output is replaced until all are written
            if self._num == UNPADDED:
                model = outputs.enter_context(replacing(profile.model_folder(self._run)))
                shutil.copytree(self._kept / str(recipe.seeds[0]) / _MODEL, model)
            for folder in (profile.output_folder, profile.results_folder):
                draft = outputs.enter_context(replacing_folder(folder(*self._stage)))
                _write(draft, record, [part for _, sets in seeds for part in sets])
        record.write(self._kept / RECORD_FILE)
        shutil.rmtree(self._checkpoints, ignore_errors=True)

    def _is_forced(self) -> bool:
        """Whether DVC has recorded this very result. If it was killed first, the result is kept."""
        with suppress(BenchmarkError, KeyError):
            last = TrainingRecord.read(self._kept / RECORD_FILE)
            if (last.recipe, last.data_hash) == (self._recipe, self._data_hash):
                stage = read_yaml(self._profile.lock_file)["stages"]["@".join(self._stage)]
                file = self._profile.recipe_file(self._run, first_seed=self._num != UNPADDED)
                md5 = hashlib.md5(file.read_bytes(), usedforsecurity=False).hexdigest()
                return any(dependency.get("md5") == md5 for dependency in stage["deps"])
        return False

    def _finished(self, seed: int, published: list[Path]) -> Finished | None:
        own = self._kept / str(seed)
        if self._saves_model(seed) and not (own / _MODEL).exists():
            return None
        for folder in [own] if self._saves_model(seed) else [own, *published]:
            with suppress(BenchmarkError):
                record = TrainingRecord.read(folder / RECORD_FILE)
                fits = [fit for fit in record.fits if fit.seed == seed]
                made_by = record.recipe and record.recipe.with_seed(seed), record.data_hash
                if fits and made_by == (self._recipe.with_seed(seed), self._data_hash):
                    print(f"Seed {seed} of {self._stage[1]} was finished before, and is kept.")
                    sets = StoredScores.read(folder / SCORES_FILE).sets
                    record = record.model_copy(update={"fits": fits})
                    return record, [part for part in sets if part.seed == seed]
        return None

    def _train(self, seed: int) -> Finished:
        data, num, recipe = self._profile.data, self._num, self._recipe.with_seed(seed)
        train = replace(data.labelled("train", num), pair_folder=data.pair_folder(num))
        train, validation = train.share(recipe.train_share), data.labelled("validation", num)
        # A checkpoint belongs to the exact recipe and data that made it.
        key = fingerprint([data.pair_folder(num)], self._data_hash, recipe.digest)
        method, options = self._profile.method_and_options(self._run)
        if self._profile.params.get("needs_gpu") and device_of(options) == "auto":
            options["training"] |= {"device": "cuda"}  # which fails without one, and says why
        for watcher in watchers:
            watcher.seed_starts(seed)
        run, training = Run(method, options, seed, self._checkpoints / key), Stopwatch()
        run.fit(train, validation)
        train_time, scoring = training.read(), Stopwatch()
        sets = score_splits(run, data, num)
        record = TrainingRecord(
            method=recipe.method,
            options=recipe.options,
            num=num,
            data_hash=self._data_hash,
            fits=[_fit_record(run, train_time, scoring.read(), sets)],
            hardware=hardware(),
            versions=versions(),
            recipe=recipe,
            commit=self._commit,
        )
        self._held.confirm()
        with replacing_folder(self._kept / str(seed)) as draft:
            (self._kept / RECORD_FILE).unlink(missing_ok=True)
            _write(draft, record, sets)
            if self._saves_model(seed):
                run.save(draft / _MODEL)
                write_json(draft / _MODEL / DICTIONARY_FILE, data.dictionary(num))
        return record, sets

    def _saves_model(self, seed: int) -> bool:
        return self._num == UNPADDED and seed == self._recipe.seeds[0]


def score_splits(run: Run, data: PreparedData, num: int) -> list[ScoreSet]:
    sets, data_hash = [], data.hash(num)
    for split in SCORED_SPLITS:
        examples = data.labelled(split, num).examples
        scores = by_id(examples, run.score(examples))
        sets.append(
            ScoreSet(split=split, seed=run.seed, num=num, data_hash=data_hash, scores=scores)
        )
    return sets


def _write(folder: Path, record: TrainingRecord, sets: list[ScoreSet]) -> None:
    StoredScores(sets=sets).write(folder / SCORES_FILE)
    record.write(folder / RECORD_FILE)


def _fit_record(
    run: Run, training: tuple[float, float], scoring: tuple[float, float], scored: list[ScoreSet]
) -> Fit:
    details = run.details()
    cost = Usage(
        train_seconds=training[0] + details.resumed_seconds,
        train_cpu_seconds=training[1] + details.resumed_cpu_seconds,
        score_seconds=scoring[0],
        score_cpu_seconds=scoring[1],
        scored_examples=sum(len(part.scores) for part in scored),
        peak_memory_mb=peak_memory_mb(),
    )
    return Fit(seed=run.seed, cost=cost, details=details)
