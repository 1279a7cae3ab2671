"""Making the tries of a search. A try trains one seed, and scores the validation split alone."""

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from copy import copy
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from adbench.running.parallel import local_slots
from adbench.running.pipeline import Pipeline
from adbench.running.processes import kill_children, printing_to_stderr
from baselines.common.run import Run
from benchmark.analysis.answers import Answers
from benchmark.core.errors import BenchmarkError, first_line, warn_once
from benchmark.core.metrics import mean_metrics
from benchmark.core.prepared import UNPADDED
from benchmark.core.recipe import Recipe
from benchmark.core.run_files import by_id
from benchmark.core.standing import Identity, standing
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from benchmark.report import tracker_entries as entries
from stages.common.data_hashes import data_hashes
from stages.common.fitting import options_to_train
from stages.common.imports import ImportScanner
from stages.common.machine import Stopwatch, git_commit, hardware
from stages.common.profile import Profile
from stages.common.recipes import make_recipe
from stages.common.tracker import tracking
from stages.common.tries import Tries, Try, own_file, stored_tries


class Trial:
    """Makes and stores tries. With `file` they all go there, and otherwise each into its own."""

    def __init__(self, profile: Profile, file: Path | None = None) -> None:
        self._profile, self._file, self._scanner = profile, file, ImportScanner()

    def tries(
        self, run: str, variations: Sequence[Mapping[str, Any]], jobs: int | None = None
    ) -> Iterator[Try]:
        """A try for each variation, which is an entry as under `runs`. Current ones are reused."""
        profiles = [self._with(run, entry) for entry in variations]
        recipes = [make_recipe(each, run, self._scanner).of_first_seed() for each in profiles]
        hashes = {UNPADDED: self._prepared_data()}
        stored = stored_tries(self._profile)
        found = {
            recipe.digest: next(
                (t for t in stored if standing(t.identity(), Identity(recipe, hashes)).is_current),
                None,
            )
            for recipe in recipes
        }
        lacking = {
            r.digest: (p, run, r)
            for p, r in zip(profiles, recipes, strict=True)
            if not found[r.digest]
        }
        with ExitStack() as stack:
            made: Iterator[Try] = map(_make, lacking.values())
            if jobs and min(jobs, len(lacking)) > 1:
                made = stack.enter_context(_pool(jobs)).map(_make, lacking.values())
                stack.callback(kill_children)
            for recipe in recipes:
                tried = found[recipe.digest] or self._store(run, next(made))
                found[recipe.digest] = tried
                yield tried

    def _with(self, run: str, entry: Mapping[str, Any]) -> Profile:
        profile = copy(self._profile)
        profile.params = profile.params | {"runs": {run: entry}}
        return profile

    def _prepared_data(self) -> str:
        profile = self._profile
        if not (profile.params["data"].get("train") or profile.params["data"].get("validation")):
            raise BenchmarkError(
                f"{profile.name} is for testing only, so there is nothing to tune on."
            )
        with suppress(OSError):
            if (found := profile.data.hash()) == data_hashes(profile).get(UNPADDED):
                return found
        with printing_to_stderr():
            Pipeline(profile).run_serially(["key"])
        return profile.data.hash()

    def _store(self, run: str, tried: Try) -> Try:
        file = self._file or own_file(self._profile, tried.identity())
        earlier = Tries.read(file).tries if file.exists() else []
        kept = [t for t in earlier if (t.method, t.options) != (tried.method, tried.options)]
        Tries(tries=[*kept, tried]).write(file)
        try:
            with tracking(self._profile.name) as tracker:
                tags = {"adbench.profile": self._profile.name, "adbench.kind": "try"}
                parameters = entries.parameters_of(
                    tried.method, tried.options, [tried.seed], UNPADDED
                )
                scores = entries.final_scores({"validation": tried.validation})
                run_id = tracker.open(f"{run} (try)", tags)
                tracker.log(run_id, entries.TrackerEntry(run, parameters, tags, scores))
                tracker.client.set_terminated(run_id)
        except BenchmarkError as error:
            warn_once(f"The search goes on without MLflow. {first_line(error)}")
        return tried


def _make(task: tuple[Profile, str, Recipe]) -> Try:
    profile, name, recipe = task
    train, validation = map(profile.data.labelled, ("train", "validation"))
    run, clock = Run(*options_to_train(profile, name), recipe.seeds[0]), Stopwatch()
    with printing_to_stderr():
        run.fit(train.share(recipe.train_share), validation)
        scores = by_id(validation.examples, run.score(validation.examples))
    # Scored as the report does, so that a try and its run agree on ties too.
    answers = Answers.of(AnswerKey.read(profile.reports / KEY_FILE), "validation", UNPADDED)
    return Try(
        method=recipe.method,
        options=recipe.options,
        seed=run.seed,
        data_hash=profile.data.hash(),
        validation=mean_metrics(answers.gold, answers.predict(np.concatenate([*scores.values()]))),
        f1_by_step=run.details().curves.get("validation_f1", []),
        cpu_seconds=clock.read()[1],
        hardware=hardware(),
        commit=git_commit(),
        recipe=recipe,
    )


def _pool(jobs: int) -> ProcessPoolExecutor:
    context = get_context("spawn")  # CUDA does not survive a fork.
    slots = context.SimpleQueue()
    for slot in local_slots(jobs):
        slots.put(dict(slot))
    return ProcessPoolExecutor(jobs, context, _take_a_slot, (slots,))


def _take_a_slot(slots: Any) -> None:
    os.environ.update(slots.get())
