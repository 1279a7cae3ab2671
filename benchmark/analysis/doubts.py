"""Signs that a run does not show what its method can do. They stand beside its verdicts."""

from statistics import fmean

import numpy as np

from benchmark.analysis.judge import Judge
from benchmark.analysis.published import published
from benchmark.analysis.run_names import BASELINE, BINARY, FUSED, TOWERS
from benchmark.core.run_files import TrainingRecord

LAST_PART, CLEAR_GAIN = 0.25, 1.0
"""A run is still improving if its last quarter gained over a point of validation accuracy."""
FEWEST_WORDS = 16
"""A window of this many words a side holds most of a sentence."""
WEAK = f"does not beat {BASELINE} on validation"
IMPROVING = "was still improving at its end"
BRIEF = "had fewer epochs than the paper's"


def doubts_about(judge: Judge, run: str) -> list[str]:
    """The reasons to doubt a run. A fusion shares those about how its parts were trained."""
    if run in judge.store.external:
        return []
    records = [judge.store.record(part) for part in judge.store.trained_parts(run)]
    of_paper = [x.options["training"] for x in records if x.method in (*TOWERS, BINARY, FUSED)]
    words = min(record.training.get("context_words") or FEWEST_WORDS for record in records)
    found = {
        WEAK: _is_weak(judge, run),
        IMPROVING: any(map(_is_improving, records)),
        BRIEF: any(x["epochs"] < published().contextad.training["epochs"] for x in of_paper),
        f"reads only {words} words on each side": words < FEWEST_WORDS,
    }
    return [doubt for doubt, applies in found.items() if applies]


def _is_weak(judge: Judge, run: str) -> bool:
    """Whether the run fails to beat `BASELINE` on validation, in F1 or in accuracy.

    Without a run of that on as much data, the answer is no.
    """
    store, baseline = judge.store, judge.store.baseline_of(run)
    if not baseline or not store.key.uses("validation"):
        return False
    if run in store.trained and store.record(run).method == BASELINE:
        return False
    own, least = judge.validation(run), judge.validation(baseline)
    return own.f1 <= least.f1 or own.accuracy <= least.accuracy


def _is_improving(record: TrainingRecord) -> bool:
    gains = []
    for curve in (fit.details.curves.get("validation_accuracy", []) for fit in record.fits):
        steps, values = [step for step, _ in curve], [value for _, value in curve]
        if curve and steps[0] <= (start := (1 - LAST_PART) * steps[-1]):
            # The last part seldom starts at a validation.
            gains.append(values[-1] - np.interp(start, steps, np.maximum.accumulate(values)))
    return bool(gains) and fmean(gains) > CLEAR_GAIN
