"""The paper's claims about its methods, and what is measured for each. rulings.py judges them."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from benchmark.analysis.fusion import answers_at_weight, padded_answers, weight_on_padded
from benchmark.analysis.judge import Judge
from benchmark.analysis.published import published
from benchmark.analysis.results import Claim, Finding, Results
from benchmark.analysis.rulings import (
    OPPOSITE,
    SAME,
    UNKNOWN,
    Case,
    Contest,
    Ruling,
    claim_of,
    rule_on,
)
from benchmark.analysis.run_names import (
    BINARY,
    FUSED,
    INTERPRETATION,
    SENTENCE,
    THREE_METHODS,
    TOWERS,
)
from benchmark.analysis.statistics import Estimate, interval
from benchmark.core.metrics import Floats

Check = tuple[Finding, Sequence[str]]  # It is kept for code written for version 0.2.
NEGLIGIBLE_GAIN = 1.0
PLANNED_CONTESTS = 8
"""The contests for each encoder: four between methods, two of alpha and two of steadiness."""
_PAPER = published().contextad
TOWER_CLAIM = "Sentence combination beats interpretation combination"
_BETWEEN_METHODS = {
    TOWER_CLAIM: (SENTENCE, INTERPRETATION),
    "ContextAD beats binary classification": (FUSED, BINARY),
    "Fusion beats sentence combination alone": (FUSED, SENTENCE),
}
_BETTER_TOWER = "Fusion beats the better tower"
_ALPHA = f"The best alpha is {_PAPER.best_alpha}"
_ENCODER = "SciBERT is the best encoder"
_STABLE = f"F1 moves by under {_PAPER.largest_f1_range:g} points over Num"
_STEADIEST = "The fusion is the steadiest over Num"
_RETRAINING = "Retraining on the padded dictionary gains nothing"


def judge_claims(judge: Judge, results: Results) -> list[Claim]:
    """Every claim with its verdict. All encoders' contests are corrected together."""
    encoders = judge.store.full_encoders
    contests = list(_encoder_contests(judge))
    planned = PLANNED_CONTESTS * len(encoders) + len(contests)
    for encoder in encoders:
        contests += _method_contests(judge, results, encoder)
        contests += [*_alpha_contests(judge, encoder), *_steadiness_contests(judge, encoder)]
    rulings = [*rule_on(contests, planned), *_stability(judge), *_retraining(judge)]
    own = list(_PAPER.table3) if judge.paper_setting else []
    statements = [*_BETWEEN_METHODS, _BETTER_TOWER, _ALPHA, _ENCODER]
    return [
        claim_of(statement, [r for r in rulings if r.case.statement == statement], results, own)
        for statement in [*statements, _STABLE, _STEADIEST, _RETRAINING]
    ]


def _lead(judge: Judge, first: Floats, second: Floats) -> Estimate:
    """The first side's lead in F1, from a row of jackknife replicates for each seed.

    A side with one seed is given the spread between seeds that the profile states.
    """
    lone = (len(first) == 1) + (len(second) == 1)
    return Estimate.of_difference(first, second).with_noise(lone * judge.settings.seed_spread**2)


def _between(judge: Judge, case: Case) -> Iterator[Contest]:
    if set(case.runs) <= set(judge.runs):
        winner, loser = (judge.replicates(judge.by_seed(run)) for run in case.runs)
        yield Contest(
            case._replace(seeds=min(len(winner), len(loser))), _lead(judge, winner, loser)
        )


def _papers_lead(encoder: str, winner: str, loser: str) -> float:
    """The paper's lead in F1. For an encoder that it did not use, the smallest of its leads."""
    leads = {name: round(f[winner][2] - f[loser][2], 2) for name, f in _PAPER.table3.items()}
    return leads.get(encoder, min(lead for lead in leads.values() if lead > 0))


def _method_contests(judge: Judge, results: Results, encoder: str) -> Iterator[Contest]:
    for statement, methods in _BETWEEN_METHODS.items():
        runs = [f"{method}-{encoder}" for method in methods]
        paper = _papers_lead(encoder, *methods)
        yield from _between(judge, Case(statement, encoder, encoder, runs, paper))
    towers = [f"{tower}-{encoder}" for tower in TOWERS]
    better = max(towers, key=lambda run: getattr(results.runs[run].validation, "f1", 0))
    paper, remark = _papers_lead(encoder, FUSED, SENTENCE), f"Better on validation: {better}."
    case = Case(_BETTER_TOWER, encoder, encoder, [f"{FUSED}-{encoder}", better], paper)
    yield from _between(judge, case._replace(remark=remark))


def _encoder_contests(judge: Judge) -> Iterator[Contest]:
    best = _PAPER.best_encoder
    for rival in (encoder for encoder in _PAPER.table3 if encoder != best):
        lead = round(_PAPER.table3[best][FUSED][2] - _PAPER.table3[rival][FUSED][2], 2)
        runs = [f"{FUSED}-{best}", f"{FUSED}-{rival}"]
        if {best, rival} <= set(judge.store.full_encoders):
            yield from _between(judge, Case(_ENCODER, best, f"against {rival}", runs, lead))


def _alpha_contests(judge: Judge, encoder: str) -> Iterator[Contest]:
    """The paper's alpha against validation's choice, without padding and with it."""
    store, fusion, run, alpha = judge.store, judge.fusion, f"{FUSED}-{encoder}", _PAPER.best_alpha
    if alpha not in fusion.sentence_weights:
        return

    def contest(case: Case, chosen: list[float], at_alpha: Floats, at_chosen: Floats) -> Contest:
        remark = f"Validation chose {', '.join(f'{weight:g}' for weight in chosen)}."
        return Contest(
            case._replace(remark=remark, seeds=len(at_alpha)),
            _lead(judge, at_alpha, at_chosen),
            is_granted=2 * chosen.count(alpha) > len(chosen),
        )

    case = Case(_ALPHA, encoder, encoder, [run], 0.0)
    yield contest(
        case,
        [fusion.of_run(run, seed).sentence_weight for seed in store.seeds_of(run)],
        judge.replicates(answers_at_weight(store, fusion, run, alpha)),
        judge.replicates(judge.by_seed(run)),
    )
    if chosen := {num: weight_on_padded(store, fusion, run, num) for num in store.nums_of(run)}:
        at_alpha, at_chosen = (
            np.mean(
                [judge.replicates(padded_answers(store, fusion, run, n, w[n])) for n in w], axis=0
            )
            for w in (dict.fromkeys(chosen, alpha), chosen)
        )
        padded = case._replace(subject=f"{encoder}, chosen at each Num", is_padded=True)
        yield contest(padded, list(chosen.values()), at_alpha, at_chosen)


def _steadiness_contests(judge: Judge, encoder: str) -> Iterator[Contest]:
    """Table 5's claim. The effect is a tower's range of F1 over Num, less the fusion's."""
    if len(nums := judge.store.nums_of(f"{FUSED}-{encoder}")) < 2:
        return
    ranges = {
        method: np.ptp([[judge.f1_replicates(f"{method}-{encoder}", n)] for n in nums], axis=0)
        for method in THREE_METHODS
    }
    least = min(each[0, 0] for each in ranges.values())
    steadiest = [method for method, each in ranges.items() if each[0, 0] == least]
    remark = f"Steadiest here: {' and '.join(steadiest)}."
    for tower in TOWERS:
        runs = [f"{tower}-{encoder}", f"{FUSED}-{encoder}"]
        paper = round(_PAPER.table5[tower][1] - _PAPER.table5[FUSED][1], 2)
        case = Case(_STEADIEST, encoder, f"against {runs[0]}", runs, paper, 1, remark, True)
        yield Contest(case, _lead(judge, ranges[tower], ranges[FUSED]))


def _stability(judge: Judge) -> Iterator[Ruling]:
    """Judge whether F1 is stable. The effect is its widest gap between two Nums."""
    limit, runs = _PAPER.largest_f1_range, _three_methods(judge.store.full_encoders)
    for method, encoder, run in runs:
        pairs = list(combinations(judge.store.nums_of(run), 2))
        gaps = {
            (few, many): interval(
                judge.f1_replicates(run, many) - judge.f1_replicates(run, few),
                among=len(pairs) * len(runs),
            )
            for few, many in pairs
        }
        if gaps:
            (few, many), widest = max(gaps.items(), key=lambda item: abs(item[1].value))
            is_over = any(gap.low > limit or gap.high < -limit for gap in gaps.values())
            direction = OPPOSITE if is_over else SAME if abs(widest.value) < limit else UNKNOWN
            paper, remark = -_PAPER.table5[method][1], f"From Num = {few} to {many}."
            case = Case(_STABLE, encoder, run, [run], paper, 1, remark, True)
            yield Ruling(case, direction, widest)


def _retraining(judge: Judge) -> Iterator[Ruling]:
    """Judge the mean gain of retraining over Num, with and without the added senses masked."""
    runs, nums = _three_methods(judge.store.retrained_encoders), judge.store.key.nums
    for _, encoder, run in (each for each in runs if each[2] not in judge.store.variants):
        sides = {
            run: [[judge.predicted(run, n, retrained=r) for n in nums] for r in (True, False)],
            f"{run}, added senses masked": [
                [judge.masked(run, n) for n in nums],
                [judge.predicted(run)],
            ],
        }
        for subject, answers in sides.items():
            after, before = (judge.replicates(np.array(x)).mean(0, keepdims=True) for x in answers)
            gain = _lead(judge, after, before).interval(among=len(sides) * len(runs))
            direction = (
                OPPOSITE if gain.low > 0 else SAME if gain.high < NEGLIGIBLE_GAIN else UNKNOWN
            )
            yield Ruling(
                Case(_RETRAINING, encoder, subject, [run], 0.0, is_padded=True), direction, gain
            )


def _three_methods(encoders: Sequence[str]) -> list[tuple[str, str, str]]:
    return [(method, e, f"{method}-{e}") for e in encoders for method in THREE_METHODS]
