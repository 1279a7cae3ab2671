"""A profile's results as one tidy table."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

import pandas as pd

from benchmark.analysis.results import Measured, Results
from benchmark.analysis.statistics import Interval
from benchmark.core.metrics import Metrics

ALL = "All"
_PLAIN = {"split": "test", "slice": ALL, "num": 0, "retrained": False}
COLUMNS = ["profile", "run", "method", *_PLAIN, "metric", "value", "low", "high", "seeds"]


def results_frame(profile: str, results: Results) -> pd.DataFrame:
    """A row for each measured number. `adbench.results` says what the columns are."""
    rows = [
        {"profile": profile, "run": name, "method": run.method or name, **row}
        for name, run in results.runs.items()
        for row in _rows(run)
    ]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"low": float, "high": float})


def _rows(run: Measured) -> Iterator[dict[str, Any]]:
    def of(
        metrics: Metrics | None,
        intervals: Mapping[str, Interval] | None = None,
        suffix: str = "",
        **where: Any,
    ) -> Iterator[dict[str, Any]]:
        seeds = 1 if "num" in where else len(run.f1_by_seed)
        for name, value in asdict(metrics).items() if metrics else ():
            ends = intervals[name]._asdict() if intervals else {}
            yield _PLAIN | where | ends | {"metric": name + suffix, "value": value, "seeds": seeds}

    yield from of(run.metrics, run.intervals)
    yield from of(run.validation, split="validation")
    yield from of(run.by_meaning, suffix="_by_meaning")
    yield from of(run.validation_by_meaning, suffix="_by_meaning", split="validation")
    for name, metrics in run.slices.items():
        yield from of(metrics, slice=name)
    for num, metrics in run.padded.items():
        yield from of(metrics, run.padded_intervals.get(num), num=num)
    for num, metrics in run.padded_validation.items():
        yield from of(metrics, num=num, split="validation")
    for num, metrics in run.retrained.items():
        yield from of(metrics, run.retrained_intervals.get(num), num=num, retrained=True)
