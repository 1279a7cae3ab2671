"""Which settings a search tries: a grid for one run, or the same changes for several methods."""

import io
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from adbench.running.trying import Trial
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.settings import Settings, validated
from benchmark.core.yaml_files import parse_yaml, read_yaml
from stages.identity.tries import TRIES_FILE, Try
from stages.parameters.profile import Profile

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
    entries = [_changed(profile.params.runs[run].model_dump(), change) for change in changes]
    for change, tried in zip(changes, Trial(profile).tries(run, entries, jobs), strict=True):
        yield run, change, tried


def line_for(profile: Profile, run: str, change: Mapping[str, Any]) -> str:
    """The run with that change, as one line of `params.yaml`."""
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = True, sys.maxsize
    yaml.representer.sort_base_mapping_type_on_output = False
    entry = _changed(read_yaml(profile.file)["runs"][run], change)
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
