"""The same search over training settings for several methods. It never reads the test split."""

from collections.abc import Iterator
from typing import Any

from baselines.common.run import Run
from benchmark.core.documents import Document, Record
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.files import fingerprint
from benchmark.core.metrics import Metrics, measure_scores
from benchmark.core.settings import Settings, validated
from benchmark.core.yaml_files import read_yaml
from stages.common.imports import ImportScanner
from stages.common.machine import Stopwatch, git_commit, hardware
from stages.common.profile import Profile
from stages.common.recipes import imported_by

PLAN_FILE, TRIES_FILE = "search.yaml", "search.json"


class Plan(Settings):
    """For one encoder. Each of `changes` is made to the best settings so far."""

    methods: list[str]
    start: dict[str, Any]
    changes: list[dict[str, Any]]


class Try(Record):
    method: str
    options: dict[str, Any]
    seed: int
    data_hash: str
    validation: Metrics
    f1_by_step: list[tuple[int, float]]
    cpu_seconds: float
    hardware: str
    commit: str | None
    code: str | None = None
    """A hash of the method's code and libraries. A try without one is kept whatever they are."""


class Tries(Document):
    FORMAT = "adbench-search"
    COMPACT = True

    tries: list[Try] = []


def search(profile: Profile) -> Iterator[tuple[str, dict[str, Any], Try]]:
    """Each try with its run's name and its settings. A stored try of the same code is kept."""
    file, encoders = profile.file.with_name(PLAN_FILE), profile.params.get("encoders", {})
    for encoder, given in read_yaml(file).items():
        if encoder not in encoders:
            hint = did_you_mean(encoder, encoders)
            raise BenchmarkError(f"{file}: {profile.file} has no encoder {encoder!r}.{hint}")
        plan, shared = validated(Plan, given, str(file), encoder), encoders[encoder]
        base = profile.params["training"] | shared.get("training", {})
        for method in plan.methods:
            best, best_f1 = plan.start, -1.0
            for change in [{}, *plan.changes]:
                settings = best | change
                tried = _stored_or_made(profile, method, shared | {"training": base | settings})
                if tried.validation.f1 > best_f1:
                    best, best_f1 = settings, tried.validation.f1
                yield f"{method}-{encoder}", settings, tried


def _stored_or_made(profile: Profile, method: str, options: dict[str, Any]) -> Try:
    file, seed, data_hash = profile.reports / TRIES_FILE, profile.seeds[0], profile.data.hash()
    stored = Tries.read(file).tries if file.exists() else []
    code = fingerprint([], *imported_by(method, ImportScanner()))
    wanted = (method, options, seed, data_hash)
    same = [old for old in stored if (old.method, old.options, old.seed, old.data_hash) == wanted]
    if same and same[0].code in (None, code):
        return same[0]
    train, validation = map(profile.data.labelled, ("train", "validation"))
    run, clock, commit = Run(method, options, seed), Stopwatch(), git_commit()
    run.fit(train, validation)
    validation = validation.shuffled()
    made = Try(
        method=method,
        options=options,
        seed=seed,
        data_hash=data_hash,
        validation=measure_scores(validation, run.score(validation.examples)),
        f1_by_step=run.details().curves.get("validation_f1", []),
        cpu_seconds=clock.read()[1],
        hardware=hardware(),
        commit=commit,
        code=code,
    )
    Tries(tries=[*(old for old in stored if old not in same), made]).write(file)
    return made
