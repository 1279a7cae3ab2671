"""How the gap between the two towers moves as the training set grows."""

from collections.abc import Iterator

from benchmark.analysis.judge import Judge
from benchmark.analysis.results import CurvePoint
from benchmark.analysis.run_names import (
    BASELINE,
    BINARY,
    FUSED,
    INTERPRETATION,
    SENTENCE,
    THREE_METHODS,
)
from benchmark.analysis.statistics import Estimate
from benchmark.core.metrics import Floats


def learning_curve(judge: Judge) -> list[CurvePoint]:
    points = (point for encoder in judge.store.full_encoders for point in _points(judge, encoder))
    return sorted(points, key=lambda point: (point.encoder, point.share))


def _points(judge: Judge, encoder: str) -> Iterator[CurvePoint]:
    """The points of an encoder's curve.

    `METHOD-tiny-half` is on that of `METHOD-tiny` if it has a `train_share`.
    """
    store = judge.store
    others = [name for name in store.fused_encoders if name not in store.full_encoders]
    others = [name for name in others if f"{FUSED}-{name}" not in store.variants]
    smaller = [name for name in others if name.rpartition("-")[0] == encoder]
    for name in [*smaller, encoder] if smaller else []:
        runs = {method: f"{method}-{name}" for method in (*THREE_METHODS, BINARY)}
        runs[BASELINE] = store.baseline_of(runs[FUSED]) or ""
        terms = _gap_terms(judge, name)
        change = Estimate.of_paired(*_gap_terms(judge, encoder), *(-term for term in terms))
        yield CurvePoint(
            encoder=encoder,
            share=store.share_of(runs[FUSED]),
            runs={method: run for method, run in runs.items() if run in judge.runs},
            gap=Estimate.of_paired(*terms).interval(),
            gap_change=None if name == encoder else change.interval(),
        )


def _gap_terms(judge: Judge, encoder: str) -> tuple[Floats, Floats]:
    sentence, interpretation = (
        judge.replicates(judge.by_seed(f"{tower}-{encoder}"))
        for tower in (SENTENCE, INTERPRETATION)
    )
    return sentence, -interpretation
