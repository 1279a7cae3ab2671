"""Train one run, save its model, and store its validation and test scores."""

import os
import platform
import re
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from baselines.common.run import DICTIONARY_FILE, Run
from baselines.common.watching import watchers
from benchmark.core.files import discard, fingerprint, replacing, replacing_folder, write_json
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED, PreparedData
from benchmark.core.run_files import (
    Fit,
    ScoreSet,
    StoredScores,
    TrainingRecord,
    Usage,
    by_id,
    record_in,
    scores_file,
)
from stages.borrowing import borrowed, joined, lent_model, training_sets
from stages.identity.attempt import Attempt, store
from stages.identity.machine import Stopwatch, dvc_command, git_commit, hardware, peak_memory_mb
from stages.parameters.profile import Profile, RunStage

_MODEL = "model"
_COUNTS = ("truncated", "tokens", "invalid_answers", "unanswered")
_FORCE = re.compile(r"--force.*|-[a-zA-Z]*f[a-zA-Z]*")
Finished = tuple[TrainingRecord, list[ScoreSet]]
"""One seed's record and scores."""


def main(profile: Profile, run: str) -> None:
    Training(profile, RunStage("train", run)).store()


class Training:
    """Without padding, every seed is trained and the first one's model saved; with it, one seed."""

    def __init__(self, profile: Profile, stage: RunStage) -> None:
        self._profile, self._stage, self._commit = profile, stage, git_commit()
        self._plan, self._kept = profile.run(stage.run), profile.seeds_folder(stage)
        self._data = {stage.num: profile.data.hash(stage.num)}
        parent = Path(os.environ.get("ADBENCH_CHECKPOINTS") or profile.work / "checkpoints")
        self._checkpoints = parent / f"{profile.name}-{stage.name}"
        self._attempt = Attempt(profile, stage.run, checkpoints=self._checkpoints)
        self._seeds = self._attempt.asked.seeds[: 1 if stage.num else None]

    def store(self) -> None:
        profile, stage = self._profile, self._stage
        is_forced = any(map(_FORCE.fullmatch, dvc_command()))
        seeds = [(not is_forced and self._finished(x)) or self._train(x) for x in self._seeds]
        self._attempt.confirm(recipe := self._attempt.recipe(self._seeds, self._data))
        fits = [record.fits[0] for record, _ in seeds]
        record = seeds[-1][0].model_copy(update={"fits": fits, "recipe": recipe})
        with ExitStack() as outputs:  # No output is replaced until all are written.
            if stage.num == UNPADDED:
                model = outputs.enter_context(replacing(profile.model_folder(stage.run)))
                shutil.copytree(self._kept / str(self._seeds[0]) / _MODEL, model)
            draft = outputs.enter_context(replacing_folder(profile.output_folder(stage)))
            sets = [part for _, own in seeds for part in own]
            store(draft, record, sets, profile.params.compact_scores)
        discard(self._checkpoints)

    def _finished(self, seed: int) -> Finished | None:
        """A seed's earlier result, if it is current. A published one counts if seeds were added."""
        folders, published = [self._kept / str(seed)], self._profile.results_folder(self._stage)
        if seed != self._seeds[0] and not self._current_in(published, self._seeds):
            folders.append(published)
        if self._saves_model(seed) and not (folders[0] / _MODEL).exists():
            return None
        for folder in folders:
            if record := self._current_in(
                folder, [self._seeds[0]] * (folder == published) + [seed]
            ):
                print(f"Seed {seed} of {self._stage.name} was finished before, and is kept.")
                self._attempt.adopt(record.recipe)
                fits = [fit for fit in record.fits if fit.seed == seed]
                sets = [x for x in StoredScores.read(scores_file(folder)).sets if x.seed == seed]
                return record.model_copy(update={"fits": fits}), sets
        return None

    def _current_in(self, folder: Path, seeds: list[int]) -> TrainingRecord | None:
        record = record_in(folder)
        holds = record and self._attempt.holds(record.recipe, seeds=seeds, data=self._data)
        return record if holds else None

    def _take_parents_model(self, run: Run) -> Fit | None:
        """Load another profile's model, or the parent's if this variant only scores otherwise."""
        if source := self._plan.trained_in:
            return self._take(run, *lent_model(self._profile.other(source), self._stage.run))
        parent, names = self._profile.variants.get(self._stage.run, ""), run.scoring_options
        record = record_in(self._profile.output_folder(RunStage("train", parent)))
        model = self._profile.model_folder(parent)
        if not (names and parent and record and self._saves_model(run.seed) and model.exists()):
            return None
        options = record.options | {name: x for name, x in run.options.items() if name in names}
        as_ours = record.recipe.model_copy(update={"options": options, "asked": ""})
        if not self._attempt.holds(as_ours, seeds=[run.seed], data=self._data):
            return None
        if not are_built_alike(run.name, options, record.options):
            return None
        print(f"{self._stage.run} is scored with the model of {parent}.")
        return self._take(run, model, record)

    def _take(self, run: Run, model: Path, record: TrainingRecord) -> Fit:
        self._attempt.adopt(record.recipe)
        own = {name: x for name, x in vars(run.method).items() if name in run.scoring_options}
        with self._attempt.reads.watching():
            run.restore(model)
        vars(run.method).update(own)
        return record.fits[0]

    def _train(self, seed: int) -> Finished:
        data, num, attempt = self._profile.data, self._stage.num, self._attempt
        # A checkpoint belongs to the exact options, code and data that made it.
        own = attempt.asked.model_copy(update={"seeds": [seed], "data": self._data, "models": {}})
        checkpoints = self._checkpoints / fingerprint([data.pair_folder(num)], own.digest)
        for watcher in watchers:
            watcher.seed_starts(seed)
        sets, fits = list[ScoreSet](), []
        for fold in self._profile.folds_of(self._plan):  # The last one's model is saved.
            by_profile = training_sets(self._profile, self._stage.run, self._plan, num, fold)
            from_others = borrowed(self._profile, self._stage.run, by_profile)
            run = attempt.new_run(seed, checkpoints / f"fold-{fold}" if fold else checkpoints)
            validation, training = data.labelled("validation", num, fold), Stopwatch()
            if not (parents := None if fold else self._take_parents_model(run)):
                with attempt.reads.watching():
                    run.fit(joined(by_profile), validation)
            train_time, scoring = training.read(), Stopwatch()
            scored = score_splits(attempt, run, data, num, fold)
            fits.append(_fit_record(run, train_time, scoring.read(), scored, parents))
            sets = sets or scored
            for whole, part in zip(sets, scored, strict=True):
                whole.scores.update(part.scores)
        record = TrainingRecord(
            method=run.name,
            options=attempt.asked.options,
            num=num,
            data_hash=self._data[num],
            fits=[_summed(fits)],
            hardware=hardware(),
            versions={"python": platform.python_version()} | attempt.reads.libraries(),
            recipe=attempt.recipe([seed], self._data),
            borrowed=from_others,
            commit=self._commit,
        )
        with replacing_folder(self._kept / str(seed)) as draft:
            store(draft, record, sets, compact=False)
            if self._saves_model(seed):
                run.save(draft / _MODEL)
                write_json(draft / _MODEL / DICTIONARY_FILE, data.dictionary(num))
        attempt.confirm(record.recipe)
        return record, sets

    def _saves_model(self, seed: int) -> bool:
        return self._stage.num == UNPADDED and seed == self._seeds[0]


def score_splits(
    attempt: Attempt, run: Run, data: PreparedData, num: int, fold: int = 0
) -> list[ScoreSet]:
    sets, data_hash = [], data.hash(num)
    for split in SCORED_SPLITS:
        examples = data.labelled(split, num, fold).examples
        with attempt.reads.watching():
            scores = by_id(examples, run.score(examples))
        sets.append(
            ScoreSet(split=split, seed=run.seed, num=num, data_hash=data_hash, scores=scores)
        )
    return sets


def _summed(folds: list[Fit]) -> Fit:
    """The last fold's record, with the cost of all."""
    cost = {name: sum(getattr(fit.cost, name) for fit in folds) for name in Usage.model_fields}
    usage, last = Usage(**cost | {"peak_memory_mb": peak_memory_mb()}), folds[-1]
    counted = (name for name in _COUNTS if getattr(last.details, name) is not None)
    counts = {name: sum(getattr(fit.details, name) for fit in folds) for name in counted}
    return Fit(seed=last.seed, cost=usage, details=last.details.model_copy(update=counts))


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


def are_built_alike(method: str, *options: dict[str, Any]) -> bool:
    """Whether the constructor makes nothing else of the scoring options. Loading would lose it."""
    first, second = (
        re.sub(r" at 0x\w+", "", repr(vars(run.method) | dict.fromkeys(run.scoring_options)))
        for run in (Run(method, each, seed=0) for each in options)
    )
    return first == second
