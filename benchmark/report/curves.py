"""The curves that `dvc plots show` draws, as CSV files."""

from collections.abc import Iterable

from benchmark.analysis.judge import Judge
from benchmark.analysis.results import Results
from benchmark.report.model import number
from benchmark.report.renderers.spreadsheet import render_rows


def curve_files(judge: Judge, results: Results) -> dict[str, str]:
    store, fusion, weights = judge.store, judge.fusion, judge.fusion.sentence_weights
    by_weight = [
        (run, weight, f1)
        for run in store.fusions
        if (curve := fusion.of_run(run).validation_f1)  # A weight chosen elsewhere has none.
        for weight, f1 in zip(weights, curve, strict=True)
    ]
    by_num = [
        (name, num, metrics.f1)
        for name, run in results.runs.items()
        for num, metrics in {0: run.metrics, **run.padded}.items()
    ]
    by_step = [
        (run, step, f1)
        for run in store.trained
        for step, f1 in store.record(run).fits[0].details.curves.get("validation_f1", [])
    ]
    return {
        "fusion.csv": _csv("sentence_weight", by_weight),
        "sensitivity.csv": _csv("num", by_num),
        "validation.csv": _csv("step", by_step),
    }


def _csv(x_name: str, points: Iterable[tuple[str, float, float]]) -> str:
    rows = [[run, number(x, "g"), number(f1, ".4f")] for run, x, f1 in points]
    return render_rows([["run", x_name, "f1"], *rows])
