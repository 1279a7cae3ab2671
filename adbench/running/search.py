"""A search: a grid for one run, or the same changes for several methods.

A try trains one seed, and scores the validation split alone.
"""

import io
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
from ruamel.yaml import YAML

from adbench.running.pipeline import Pipeline
from adbench.running.processes import kill_children, local_slots, printing_to_stderr
from adbench.tracking.track import log_try
from benchmark.analysis.answers import Answers
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.metrics import mean_metrics
from benchmark.core.prepared import UNPADDED
from benchmark.core.recipe import standing
from benchmark.core.run_files import by_id
from benchmark.core.settings import Settings, validated
from benchmark.core.yaml_files import parse_yaml, read_yaml
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from stages.borrowing import joined, training_sets
from stages.identity.attempt import Attempt
from stages.identity.inventory import Inventory
from stages.identity.machine import Stopwatch, git_commit, hardware
from stages.identity.recipes import Today
from stages.identity.tries import TRIES_FILE, Try, stored_tries
from stages.parameters.profile import Profile, RunPlan
from stages.publish import publish_try

PLAN_FILE = "search.yaml"
Tried = tuple[str, dict[str, Any], Try]
"""A run's name, the settings that were changed, and what came of it."""


class Plan(Settings):
    """The tries for one encoder. Each of `changes` is made to the best settings so far."""

    methods: list[str]
    start: dict[str, Any]
    changes: list[dict[str, Any]]


def search(profile: Profile) -> Iterator[Tried]:
    """The tries of the profile's search.yaml."""
    file, encoders = profile.file.with_name(PLAN_FILE), profile.params.encoders
    if not file.exists():
        raise BenchmarkError(
            f"There is no {file}. To tune a run: `adbench search RUN option=a,b,c`."
        )
    trial = Trial(profile, profile.reports / TRIES_FILE)
    for encoder, given in read_yaml(file).items():
        if encoder not in encoders:
            hint = did_you_mean(encoder, encoders)
            raise BenchmarkError(f"{file}: {profile.file} has no encoder {encoder!r}.{hint}")
        plan = validated(Plan, given, str(file), encoder)
        for method in plan.methods:
            best, best_f1, run = plan.start, -1.0, f"{method}-{encoder}"
            for change in [{}, *plan.changes]:
                settings = best | change
                entry = {"method": method, "encoder": encoder, "training": settings}
                (tried,) = trial.tries(run, [entry])
                if tried.validation.f1 > best_f1:
                    best, best_f1 = settings, tried.validation.f1
                yield run, settings, tried


def grid(profile: Profile, run: str, options: Sequence[str], jobs: int | None) -> Iterator[Tried]:
    """Every combination of values such as `margin=0.3,0.5` and `training.epochs=1,2`."""
    if source := profile.run(run).trained_in:
        raise BenchmarkError(f"{run} is trained in {source}. Tune it with --profile {source}.")
    values = dict(map(_values, options))
    if not values or len(values) < len(options):
        raise BenchmarkError(
            f"Expected each option once, as in `adbench search {run} option=a,b,c`."
        )
    changes = [dict(zip(values, each, strict=True)) for each in product(*values.values())]
    entries = [_changed(profile.entries.runs[run], change) for change in changes]
    for change, tried in zip(changes, Trial(profile).tries(run, entries, jobs), strict=True):
        yield run, change, tried


def line_for(profile: Profile, run: str, change: Mapping[str, Any]) -> str:
    """The run with that change, as one line of `params.yaml`."""
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = True, sys.maxsize
    yaml.representer.sort_base_mapping_type_on_output = False
    entry = _changed(profile.entries.runs[run], change)
    yaml.dump({run: {name: entry[name] for name in sorted(entry, key="method".__ne__)}}, text)
    name, _, line = text.getvalue().strip()[1:-1].partition(": ")
    written = YAML().load(profile.file)["runs"][run]
    anchor = f"&{written.anchor.value} " if written.anchor.value else ""  # Other runs may use it.
    return f"{name}: {anchor}{line}"


def _values(option: str) -> tuple[str, list[Any]]:
    name, _, listed = option.partition("=")
    values = parse_yaml(f"[{listed}]", Path(option), YAML(typ="safe", pure=True))
    if not name or not values:
        raise BenchmarkError(
            f"Expected an option with its values, as in k1=0.5,1,2; got {option!r}."
        )
    return name, values


def _changed(entry: Mapping[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    """The run's entry with the change. A name such as `training.epochs` reaches into a mapping."""
    entry = dict(entry)
    for path, value in change.items():
        name, _, rest = path.partition(".")
        inner = entry.get(name)
        entry[name] = (
            _changed(inner if isinstance(inner, dict) else {}, {rest: value}) if rest else value
        )
    return entry


class Trial:
    """Makes and stores tries. With `file` they all go there, and otherwise each into its own."""

    def __init__(self, profile: Profile, file: Path | None = None) -> None:
        self._profile, self._file = profile, file

    def tries(
        self, run: str, entries: Sequence[dict[str, Any]], jobs: int | None = None
    ) -> Iterator[Try]:
        """A try for each entry, which is as under `runs`. Current ones are reused."""
        profile, plans = self._profile, [self._profile.plan_of(run, entry) for entry in entries]
        for plan in plans:
            Attempt(profile, run, plan)  # It refuses a wrong option, and watches the import.
        data = {UNPADDED: self._prepared_data()}
        today = Today(profile)
        stored = stored_tries(profile)

        def earlier(plan: RunPlan) -> Iterator[Try]:
            for tried in (tried for tried in stored if tried.method == plan.method):
                now = today.of(tried.recipe, run, plan._replace(seeds=plan.seeds[:1]))
                if standing(tried.recipe, now.model_copy(update={"data": data})).is_current:
                    yield tried

        found = {repr(plan): next(earlier(plan), None) for plan in plans}
        lacking = {repr(plan): (profile, run, plan) for plan in plans if not found[repr(plan)]}
        with ExitStack() as stack:
            made: Iterator[Try] = map(_make, lacking.values())
            if jobs and min(jobs, len(lacking)) > 1:
                made = stack.enter_context(_pool(jobs)).map(_make, lacking.values())
                stack.callback(kill_children)
            for name in map(repr, plans):
                if not (tried := found[name]):
                    publish_try(profile, tried := next(made), self._file)
                    log_try(profile, run, tried)
                found[name] = tried
                yield tried

    def _prepared_data(self) -> str:
        profile = self._profile
        if not (profile.params.data.train or profile.params.data.validation):
            raise BenchmarkError(
                f"{profile.name} is for testing only, so there is nothing to tune on."
            )
        with suppress(OSError):
            if (found := profile.data.hash()) == Inventory(profile).data_hashes.get(UNPADDED):
                return found
        with printing_to_stderr():
            Pipeline(profile).run_serially(["key"])
        return profile.data.hash()


def _make(task: tuple[Profile, str, RunPlan]) -> Try:
    profile, name, plan = task
    attempt, clock, scores = Attempt(profile, name, plan), Stopwatch(), dict[str, list[float]]()
    for fold in profile.folds_of(plan):
        train = joined(training_sets(profile, name, plan, fold=fold))
        validation = profile.data.labelled("validation", fold=fold)
        run = attempt.new_run(plan.seeds[0])
        with printing_to_stderr(), attempt.reads.watching():
            run.fit(train, validation)
            scores |= by_id(validation.examples, run.score(validation.examples))
    recipe = attempt.recipe([run.seed], {UNPADDED: profile.data.hash()})
    # Scored as the report does, so that a try and its run agree on ties too.
    answers = Answers.of(AnswerKey.read(profile.reports / KEY_FILE), "validation", UNPADDED)
    flat = np.concatenate([scores[example] for example in answers.key.ids])
    return Try(
        method=recipe.method,
        options=recipe.options,
        seed=run.seed,
        data_hash=profile.data.hash(),
        validation=mean_metrics(answers.gold, answers.predict(flat)),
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
