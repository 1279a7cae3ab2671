"""How the gap between the two towers moves with the training set, the steps and the encoder."""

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
from benchmark.analysis.statistics import Interval


def learning_curve(judge: Judge) -> list[CurvePoint]:
    """The curves' points. `METHOD-tiny-half` is on that of `METHOD-tiny` if it has a share."""
    store = judge.store
    plain = (name for name in store.fused_encoders if f"{FUSED}-{name}" not in store.variants)
    smaller = [name for name in plain if name not in store.full_encoders]
    curves = {
        encoder: [name for name in smaller if name.rpartition("-")[0] == encoder]
        for encoder in sorted(store.full_encoders, key=judge.parameters)
    }
    if not any(curves.values()):
        return []
    return [
        point
        for encoder, names in curves.items()
        for point in _points(judge, [*names, encoder], largest=list(curves)[-1])
    ]


def _points(judge: Judge, names: list[str], largest: str) -> Iterator[CurvePoint]:
    store, encoder = judge.store, names[-1]
    sizes = {name: (store.share_of(f"{FUSED}-{name}"), _epochs(judge, name)) for name in names}
    for name in sorted(names, key=sizes.__getitem__):
        share, epochs = sizes[name]
        runs = {method: f"{method}-{name}" for method in (*THREE_METHODS, BINARY)}
        runs[BASELINE] = store.baseline_of(runs[FUSED]) or ""
        longer = (other for other in names if sizes[other][0] == share and sizes[other][1] > epochs)
        further = {f"{sizes[other][1]:g} epochs": other for other in longer}
        further |= {largest: largest} if name == encoder != largest else {}
        yield CurvePoint(
            encoder=encoder,
            share=share,
            epochs=epochs,
            runs={method: run for method, run in runs.items() if run in judge.runs},
            gap=judge.lead(runs[SENTENCE], runs[INTERPRETATION]).interval(),
            gap_change=None if name == encoder else _change(judge, name, encoder),
            further_changes={what: _change(judge, name, other) for what, other in further.items()},
        )


def _epochs(judge: Judge, name: str) -> float:
    return float(judge.store.record(f"{SENTENCE}-{name}").training.get("epochs", 0))


def _change(judge: Judge, before: str, after: str) -> Interval:
    signs = {
        f"{tower}-{name}": of_tower * of_name
        for name, of_name in ((after, 1), (before, -1))
        for tower, of_tower in ((SENTENCE, 1), (INTERPRETATION, -1))
    }
    terms = ((run, sign * judge.replicates(judge.by_seed(run))) for run, sign in signs.items())
    return judge.total(*terms).interval()
