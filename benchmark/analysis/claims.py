"""The paper's claims about its methods, each with a verdict computed from this profile's scores.

A claim is checked for every encoder that ran. It is contradicted if one check contradicts it, and
supported if all support it.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np

from benchmark.analysis.judge import Judge
from benchmark.analysis.published import published
from benchmark.analysis.results import Claim, Results, Verdict
from benchmark.analysis.run_names import (
    BINARY,
    FUSED,
    INTERPRETATION,
    SENTENCE,
    THREE_METHODS,
)
from benchmark.analysis.statistics import LEVEL, holm, interval
from benchmark.core.weighting import fuse

Check = tuple[Verdict, str]
NEGLIGIBLE_GAIN = 1.0


def judge_claims(judge: Judge, results: Results) -> list[Claim]:
    paper, encoders = published().contextad, judge.store.fused_encoders

    def by_encoder(winner: str, loser: str) -> Iterator[Check]:
        return _contests(results, ((e, f"{winner}-{e}", f"{loser}-{e}") for e in encoders))

    best = paper.best_encoder
    rivals = [(f"against {e}", f"{FUSED}-{best}", f"{FUSED}-{e}") for e in encoders if e != best]
    checks = {
        "Sentence combination beats interpretation combination": by_encoder(
            SENTENCE, INTERPRETATION
        ),
        "ContextAD beats binary classification": by_encoder(FUSED, BINARY),
        "Fusion beats sentence combination alone": by_encoder(FUSED, SENTENCE),
        f"The best alpha is {paper.best_alpha}": _best_alpha(judge, paper.best_alpha),
        "SciBERT is the best encoder": _contests(results, rivals),
        f"F1 moves by under {paper.largest_f1_range:g} points over Num": _stability(
            judge, paper.largest_f1_range
        ),
        "Retraining on the padded dictionary gains nothing": _retraining(judge),
    }
    return [_claim(statement, list(found)) for statement, found in checks.items()]


def _claim(statement: str, checks: list[Check]) -> Claim:
    verdicts = {verdict for verdict, _ in checks}
    order: list[Verdict] = ["contradicted", "inconclusive", "supported"]
    return Claim(
        statement=statement,
        verdict=next((verdict for verdict in order if verdict in verdicts), "not tested"),
        evidence="; ".join(text for _, text in checks) or "This profile lacks the runs for it.",
    )


def _verdict(*, contradicted: bool, supported: bool) -> Verdict:
    return "contradicted" if contradicted else "supported" if supported else "inconclusive"


def _stated(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _contests(results: Results, contests: Iterable[tuple[str, str, str]]) -> Iterator[Check]:
    for title, winner, loser in contests:
        if winner in results.runs and loser in results.runs:
            gain = results.runs[winner].metrics.f1 - results.runs[loser].metrics.f1
            p = results.p_value(winner, loser)
            verdict = _verdict(contradicted=p < LEVEL and gain < 0, supported=p < LEVEL)
            yield verdict, f"{title}: {gain:+.2f} F1 ({_stated(p)})"


def _best_alpha(judge: Judge, alpha: float) -> Iterator[Check]:
    """Supported if validation chooses it; contradicted if its choice is clearly better on test."""
    weights = judge.fusion.sentence_weights
    encoders = judge.store.fused_encoders if alpha in weights else []

    def p_value(encoder: str) -> float:
        towers = judge.store.fusions[f"{FUSED}-{encoder}"]
        first, second = (judge.scores(run, judge.store.seeds_of(run)[0]) for run in towers)
        at_alpha = judge.test.predict(fuse(first, second, alpha))
        chosen = judge.predicted(f"{FUSED}-{encoder}")
        return judge.sample.p_value(chosen, at_alpha, judge.settings.resamples)

    for encoder, p in zip(encoders, holm([p_value(e) for e in encoders]), strict=True):
        choice = judge.fusion.of_run(f"{FUSED}-{encoder}")
        chosen, curve = choice.sentence_weight, dict(zip(weights, choice.test_f1, strict=True))
        gain = curve[chosen] - curve[alpha]
        yield (
            _verdict(contradicted=p < LEVEL and gain > 0, supported=chosen == alpha),
            f"{encoder}: validation chose {chosen:g}, with {gain:+.2f} test F1 over {alpha} "
            f"({_stated(p)})",
        )


def _stability(judge: Judge, limit: float) -> Iterator[Check]:
    """Supported if the range is under the limit; contradicted if it is over it beyond noise."""
    nums = judge.store.key.nums
    runs = [
        r for r in _three_methods(judge.store.fused_encoders) if len(judge.store.nums_of(r)) > 1
    ]
    for run in runs:
        pairs = list(combinations([judge.f1_replicates(run, num) for num in nums], 2))
        gaps = [interval(first - second, among=len(pairs) * len(runs)) for first, second in pairs]
        widest = max(abs(gap.value) for gap in gaps)
        is_over = any(gap.low > limit or gap.high < -limit for gap in gaps)
        yield _verdict(contradicted=is_over, supported=widest < limit), f"{run}: range {widest:.2f}"


def _retraining(judge: Judge) -> Iterator[Check]:
    """By the interval of the mean gain over Num: all above zero, or all below a negligible gain."""
    runs = _three_methods(judge.store.retrained_encoders)
    for run in runs:
        gains = [
            judge.f1_replicates(run, num, retrained=True) - judge.f1_replicates(run, num)
            for num in judge.store.key.nums
        ]
        gain = interval(np.mean(gains, axis=0), among=len(runs))
        yield (
            _verdict(contradicted=gain.low > 0, supported=gain.high < NEGLIGIBLE_GAIN),
            f"{run}: {gain.value:+.2f} F1 ({gain.low:+.2f} to {gain.high:+.2f})",
        )


def _three_methods(encoders: Iterable[str]) -> list[str]:
    return [f"{method}-{encoder}" for encoder in encoders for method in THREE_METHODS]
