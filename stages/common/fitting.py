"""Training a run and storing its scores, for the train and scalability stages."""

import os
import shutil
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from baselines.common.options import device_of
from baselines.common.run import Run
from baselines.common.watching import watchers
from benchmark.core.files import fingerprint, replacing, replacing_folder, write_json
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED, PreparedData
from benchmark.core.recipe import Recipe
from benchmark.core.run_files import (
    RECORD_FILE,
    Fit,
    ScoreSet,
    StoredScores,
    TrainingRecord,
    Usage,
    by_id,
    scores_file,
)
from benchmark.core.standing import Identity
from stages.common.machine import Stopwatch, git_commit, hardware, peak_memory_mb, versions
from stages.common.profile import Profile
from stages.common.recipes import HeldRecipe
from stages.common.stored import record_in, standing_in

DICTIONARY_FILE = "dictionary.json"
_MODEL = "model"
Finished = tuple[TrainingRecord, list[ScoreSet]]
"""One seed's record and scores."""


def fit_and_store(profile: Profile, run: str, num: int = UNPADDED) -> None:
    """Train a run and store its scores.

    Without padding, every seed is trained and the first one's model is saved. With padding, only
    the first seed is trained.
    """
    _Fitting(profile, run, num).store()


def options_to_train(profile: Profile, run: str) -> tuple[str, dict[str, Any]]:
    """The run's method and options. Where a GPU is needed, CUDA is asked for by name."""
    method, options = profile.method_and_options(run)
    if profile.params.get("needs_gpu") and device_of(options) == "auto":
        options["training"] |= {"device": "cuda"}
    return method, options


def note_delivery(profile: Profile, kind: str, name: str) -> None:
    """Mark the stage's kept seeds as published, so that a forced rerun trains afresh.

    Until then a rerun keeps them, since DVC may have been killed before it recorded the stage.
    """
    if (record := profile.output_folder(kind, name) / RECORD_FILE).exists():
        profile.seeds_folder(name).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(record, profile.seeds_folder(name) / RECORD_FILE)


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
        delivered = record_in(self._kept)
        if delivered and (delivered.recipe, delivered.data_hash) == (recipe, self._data_hash):
            shutil.rmtree(self._kept)
        seeds = [self._finished(seed) or self._train(seed) for seed in recipe.seeds]
        self._held.confirm()
        fits = [record.fits[0] for record, _ in seeds]
        record = seeds[-1][0].model_copy(update={"fits": fits, "recipe": recipe})
        with ExitStack() as outputs:  # no output is replaced until all are written
            if self._num == UNPADDED:
                model = outputs.enter_context(replacing(profile.model_folder(self._run)))
                shutil.copytree(self._kept / str(recipe.seeds[0]) / _MODEL, model)
            for folder in (profile.output_folder, profile.results_folder):
                draft = outputs.enter_context(replacing_folder(folder(*self._stage)))
                sets = [part for _, own in seeds for part in own]
                _write(draft, record, sets, profile.compact_scores)
        shutil.rmtree(self._checkpoints, ignore_errors=True)

    def _finished(self, seed: int) -> Finished | None:
        """A seed's earlier result, if it is current.

        A published one is taken only when another seed has been added, since otherwise the run was
        asked to train again.
        """
        folders, recipe = [self._kept / str(seed)], self._recipe
        published = self._profile.results_folder(*self._stage)
        if seed != recipe.seeds[0] and not self._current_in(published, recipe):
            folders.append(published)
        if self._saves_model(seed) and not (folders[0] / _MODEL).exists():
            return None
        for folder in folders:
            seeds = [seed] if folder != published else [recipe.seeds[0], seed]
            if record := self._current_in(folder, recipe.model_copy(update={"seeds": seeds})):
                print(f"Seed {seed} of {self._stage[1]} was finished before, and is kept.")
                fits = [fit for fit in record.fits if fit.seed == seed]
                sets = [x for x in StoredScores.read(scores_file(folder)).sets if x.seed == seed]
                return record.model_copy(update={"fits": fits}), sets
        return None

    def _current_in(self, folder: Path, recipe: Recipe) -> TrainingRecord | None:
        """The folder's record, if its scores are current and were made with today's libraries."""
        record, wanted = record_in(folder), Identity(recipe, {self._num: self._data_hash})
        if not record or not record.recipe or not standing_in(folder, wanted).is_current:
            return None
        used = record.recipe.libraries
        return record if all(used.get(n, v) == v for n, v in recipe.libraries.items()) else None

    def _take_parents_model(self, run: Run) -> Fit | None:
        """Load the parent's model, if this variant only scores otherwise, and return its fit."""
        profile, parent = self._profile, self._profile.variants.get(self._run)
        names = getattr(run.method, "scoring_options", ())
        if not names or not parent or not self._saves_model(run.seed):
            return None
        folder, recipe = profile.output_folder("train", parent), self._recipe.of_first_seed()
        theirs = record.options if (record := record_in(folder)) else {}
        options = {name: value for name, value in recipe.options.items() if name not in names}
        options |= {name: theirs[name] for name in names if name in theirs}
        record = self._current_in(folder, recipe.model_copy(update={"options": options}))
        if not record or not profile.model_folder(parent).exists():
            return None
        print(f"{self._run} is scored with the model of {parent}.")
        run.restore(profile.model_folder(parent))
        return record.fits[0]

    def _train(self, seed: int) -> Finished:
        data, num, recipe = self._profile.data, self._num, self._recipe.with_seed(seed)
        train = replace(data.labelled("train", num), pair_folder=data.pair_folder(num))
        train, validation = train.share(recipe.train_share), data.labelled("validation", num)
        # A checkpoint belongs to the exact recipe and data that made it.
        key = fingerprint([data.pair_folder(num)], self._data_hash, recipe.digest)
        method, options = options_to_train(self._profile, self._run)
        for watcher in watchers:
            watcher.seed_starts(seed)
        run, training = Run(method, options, seed, self._checkpoints / key), Stopwatch()
        if not (parents := self._take_parents_model(run)):
            run.fit(train, validation)
        train_time, scoring = training.read(), Stopwatch()
        sets = score_splits(run, data, num)
        record = TrainingRecord(
            method=recipe.method,
            options=recipe.options,
            num=num,
            data_hash=self._data_hash,
            fits=[_fit_record(run, train_time, scoring.read(), sets, parents)],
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


def _write(
    folder: Path, record: TrainingRecord, sets: list[ScoreSet], compact: bool = False
) -> None:
    scores_hash = fingerprint([StoredScores(sets=sets).store(folder, compact=compact)])
    record.model_copy(update={"scores_hash": scores_hash}).write(folder / RECORD_FILE)


def _fit_record(
    run: Run,
    training: tuple[float, float],
    scoring: tuple[float, float],
    scored: list[ScoreSet],
    parents: Fit | None,
) -> Fit:
    """The record of one seed. A model taken from the parent keeps its training time and curves."""
    details = run.details()
    if parents:
        details = parents.details.model_copy(update={"truncated": details.truncated})
        training = parents.cost.train_seconds, parents.cost.train_cpu_seconds
    else:
        training = training[0] + details.resumed_seconds, training[1] + details.resumed_cpu_seconds
    cost = Usage(
        train_seconds=training[0],
        train_cpu_seconds=training[1],
        score_seconds=scoring[0],
        score_cpu_seconds=scoring[1],
        scored_examples=sum(len(part.scores) for part in scored),
        peak_memory_mb=peak_memory_mb(),
    )
    return Fit(seed=run.seed, cost=cost, details=details)
