"""Compute every metric, interval, test and verdict, and the curves for `dvc plots show`."""

from typing import Any

from benchmark.analysis.evaluation import evaluate
from benchmark.analysis.judge import Judge
from benchmark.analysis.results import METRICS_FILE, RESULTS_FILE, VALIDATION_FILE, Results
from benchmark.core.errors import warn_once
from benchmark.core.files import write_json, write_text
from benchmark.report.cells import number
from benchmark.report.renderers.spreadsheet import render_rows
from stages.opening import Opened
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    results = evaluate((opened := Opened(profile)).judge)
    if results.suspects:
        warn_once(results.describe_suspects())
    opened.write(results, RESULTS_FILE)
    for split, file in (("test", METRICS_FILE), ("validation", VALIDATION_FILE)):
        entries = {name: run.official(split) for name, run in results.runs.items()}
        write_json(profile.reports / file, {name: x for name, x in entries.items() if x})
    for name, (x_name, by_run) in _curves(opened.judge, results).items():
        points = ((run, x, f1) for run, curve in by_run.items() for x, f1 in curve)
        rows = [[run, number(x, "g"), number(f1, ".4f")] for run, x, f1 in points]
        write_text(profile.reports / "plots" / name, render_rows([["run", x_name, "f1"], *rows]))


def _curves(judge: Judge, results: Results) -> dict[str, tuple[str, dict[str, Any]]]:
    """For each file, the name of its x axis and each run's points."""
    store, weights = judge.store, judge.fusion.sentence_weights
    # A weight that was chosen in another profile has no curve.
    curves = {run: judge.fusion.of_run(run).validation_f1 for run in store.fusions}
    by_weight = {run: zip(weights, curve, strict=True) for run, curve in curves.items() if curve}
    padded = {name: {0: run.metrics} | run.padded for name, run in results.runs.items()}
    details = {run: store.record(run).fits[0].details for run in store.trained}
    return {
        "fusion.csv": ("sentence_weight", by_weight),
        "sensitivity.csv": ("num", {n: [(k, x[k].f1) for k in x] for n, x in padded.items()}),
        "validation.csv": (
            "step",
            {n: x.curves.get("validation_f1", []) for n, x in details.items()},
        ),
    }
