"""How the gap between the two towers moves as the training set grows."""

from benchmark.analysis.judge import Judge
from benchmark.analysis.results import CurvePoint
from benchmark.analysis.run_names import BINARY, FUSED, INTERPRETATION, SENTENCE, THREE_METHODS
from benchmark.analysis.statistics import Estimate


def learning_curve(judge: Judge) -> list[CurvePoint]:
    """`METHOD-tiny-half` is on the curve of `METHOD-tiny`, if it has a `train_share`."""
    store, points = judge.store, []
    for encoder in store.full_encoders:
        others = [name for name in store.fused_encoders if name not in store.full_encoders]
        shares = [name for name in others if name.rpartition("-")[0] == encoder]
        for name in [*shares, encoder] if shares else []:
            runs = {method: f"{method}-{name}" for method in (*THREE_METHODS, BINARY)}
            towers = (judge.replicates(judge.by_seed(runs[m])) for m in (SENTENCE, INTERPRETATION))
            point = CurvePoint(
                encoder=encoder,
                share=store.share_of(runs[FUSED]),
                runs={method: run for method, run in runs.items() if run in judge.runs},
                gap=Estimate.of_difference(*towers).interval(),
            )
            points.append(point)
    return sorted(points, key=lambda point: (point.encoder, point.share))
