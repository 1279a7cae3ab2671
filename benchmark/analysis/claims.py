"""The paper's claims about its methods, each with a verdict for every encoder.

A verdict follows from one 95% interval. docs/report.md has the rules as a table.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmark.analysis.judge import Judge
from benchmark.analysis.published import published
from benchmark.analysis.results import Claim, Direction, Finding, Results, Verdict
from benchmark.analysis.run_names import (
    BINARY,
    FUSED,
    INTERPRETATION,
    SENTENCE,
    THREE_METHODS,
    TOWERS,
)
from benchmark.analysis.statistics import Estimate, Interval, interval
from benchmark.core.weighting import best_weight

SAME: Direction = "same direction"
OPPOSITE: Direction = "opposite"
SMALLER: Direction = "smaller than the paper's"
UNKNOWN: Direction = "cannot tell"
_WORST_FIRST = (OPPOSITE, SMALLER, UNKNOWN, SAME)
_IN_ITS_OWN_SETTING: dict[Direction, Verdict] = {
    SAME: "supported",
    OPPOSITE: "contradicted",
    UNKNOWN: "inconclusive",
}
NEGLIGIBLE_GAIN = 1.0
TOWER_CLAIM = "Sentence combination beats interpretation combination"
CROSS_ENCODER_CLAIM = "ContextAD beats binary classification"
_PAPER = published().contextad


class Case(NamedTuple):
    """One claim, as measured with one encoder."""

    subject: str
    runs: Sequence[str]
    effect: Interval
    paper: float
    direction: Direction
    remark: str = ""
    is_padded: bool = False
    """Whether it rests on our added senses, which have one seed and are not the paper's."""


def of_a_lead(lead: Interval, papers: float) -> Direction:
    if lead.high < 0:
        return OPPOSITE
    return SMALLER if lead.high < papers else SAME if lead.low > 0 else UNKNOWN


def of_a_bound(effect: Interval, limit: float) -> Direction:
    return OPPOSITE if effect.low > limit else SAME if effect.high < limit else UNKNOWN


def _papers_lead(encoder: str, winner: str, loser: str) -> float:
    """The paper's lead in F1. For an encoder that it did not use, its smallest positive one."""
    leads = {name: round(f[winner][2] - f[loser][2], 2) for name, f in _PAPER.table3.items()}
    return leads.get(encoder, min(lead for lead in leads.values() if lead > 0))


def _contest(judge: Judge, subject: str, runs: list[str], papers: float) -> Iterator[Case]:
    """Nothing is judged where the paper's own figures go against its claim."""
    if set(runs) <= set(judge.runs) and papers > 0:
        lead = judge.lead(*runs).interval()
        yield Case(subject, runs, lead, papers, of_a_lead(lead, papers))


def _beats(winner: str, loser: str, judge: Judge, encoder: str) -> Iterator[Case]:
    runs = [f"{winner}-{encoder}", f"{loser}-{encoder}"]
    return _contest(judge, encoder, runs, _papers_lead(encoder, winner, loser))


def _beats_the_better_tower(judge: Judge, encoder: str) -> Iterator[Case]:
    better = max((f"{tower}-{encoder}" for tower in TOWERS), key=lambda x: judge.validation(x).f1)
    papers = _papers_lead(encoder, FUSED, SENTENCE)
    for case in _contest(judge, encoder, [f"{FUSED}-{encoder}", better], papers):
        yield case._replace(remark=f"Better on validation: {better}.")


def _best_encoder(judge: Judge, encoder: str) -> Iterator[Case]:
    for rival, figures in _PAPER.table3.items() if encoder == _PAPER.best_encoder else ():
        papers = round(_PAPER.table3[encoder][FUSED][2] - figures[FUSED][2], 2)
        runs = [f"{FUSED}-{encoder}", f"{FUSED}-{rival}"]
        yield from _contest(judge, f"against {rival}", runs, papers)


def _best_alpha(judge: Judge, encoder: str) -> Iterator[Case]:
    """The paper's alpha against validation's choice, without padding and with it."""
    store, fusion, run, alpha = judge.store, judge.fusion, f"{FUSED}-{encoder}", _PAPER.best_alpha
    if alpha not in (weights := fusion.sentence_weights):
        return

    def case(subject: str, chosen: list[float], lead: Interval, is_padded: bool) -> Case:
        is_chosen = 2 * chosen.count(alpha) > len(chosen)
        direction = SAME if is_chosen else OPPOSITE if lead.high < 0 else UNKNOWN
        remark = f"Validation chose {', '.join(f'{weight:g}' for weight in chosen)}."
        return Case(subject, [run], lead, 0, direction, remark, is_padded)

    def chosen_at(num: int) -> float:
        tries = (judge.predicted(run, num, "validation", weight=x) for x in weights)
        return best_weight(weights, [judge.measure(x, "validation").f1 for x in tries])

    sides = judge.by_seed(run, weight=alpha), judge.by_seed(run)
    chosen = [fusion.of_run(run, seed).sentence_weight for seed in store.seeds_of(run)]
    yield case(encoder, chosen, interval(np.subtract(*map(judge.replicates, sides))), False)
    if padded := {num: chosen_at(num) for num in store.nums_of(run)}:
        at_alpha, at_chosen = (
            judge.replicates(np.array([judge.predicted(run, n, weight=w[n]) for n in w]))
            for w in (dict.fromkeys(padded, alpha), padded)
        )
        lead = interval((at_alpha - at_chosen).mean(axis=0))
        yield case(f"{encoder}, chosen at each Num", list(padded.values()), lead, True)


def _stable(judge: Judge, encoder: str) -> Iterator[Case]:
    for method in THREE_METHODS:
        if len(nums := judge.store.nums_of(run := f"{method}-{encoder}")) > 1:
            fall = interval(judge.f1_replicates(run, nums[0]) - judge.f1_replicates(run, nums[-1]))
            direction = of_a_bound(max(fall, fall.negated()), _PAPER.largest_f1_range)
            remark = f"The fall from Num = {nums[0]} to {nums[-1]}."
            yield Case(run, [run], fall, _PAPER.table5[method][1], direction, remark, True)


def _steadiest(judge: Judge, encoder: str) -> Iterator[Case]:
    """Table 5's claim. The effect is a tower's range of F1 over Num, less the fusion's."""
    nums = judge.store.nums_of(fusion := f"{FUSED}-{encoder}")
    for tower in TOWERS if len(nums) > 1 else ():
        runs = [f"{tower}-{encoder}", fusion]
        own, fused = (np.ptp([judge.f1_replicates(r, n) for n in nums], axis=0) for r in runs)
        lead = judge.total((runs[0], own), (fusion, -fused)).interval()
        papers = round(_PAPER.table5[tower][1] - _PAPER.table5[FUSED][1], 2)
        yield Case(f"against {runs[0]}", runs, lead, papers, of_a_lead(lead, papers), "", True)


def _retraining(judge: Judge, encoder: str) -> Iterator[Case]:
    """The mean gain of retraining over Num, without and with the added senses masked."""
    nums = judge.store.key.nums
    for run in filter(judge.store.is_retrained, (f"{m}-{encoder}" for m in THREE_METHODS)):
        sides = {
            run: [[judge.predicted(run, n, retrained=r) for n in nums] for r in (True, False)],
            f"{run}, added senses masked": [
                [judge.masked(run, n) for n in nums],
                [judge.predicted(run)],
            ],
        }
        noise = judge.settings.seed_spread**2 * (1 + 1 / len(nums))
        for subject, answers in sides.items():
            after, before = (judge.replicates(np.array(x)).mean(0, keepdims=True) for x in answers)
            gain = Estimate.of(after - before).with_seed_noise(noise).interval()
            yield Case(subject, [run], gain, 0, of_a_bound(gain, NEGLIGIBLE_GAIN), "", True)


CLAIMS: dict[str, Callable[[Judge, str], Iterator[Case]]] = {
    TOWER_CLAIM: partial(_beats, SENTENCE, INTERPRETATION),
    CROSS_ENCODER_CLAIM: partial(_beats, FUSED, BINARY),
    "Fusion beats sentence combination alone": partial(_beats, FUSED, SENTENCE),
    "Fusion beats the better tower": _beats_the_better_tower,
    f"The best alpha is {_PAPER.best_alpha}": _best_alpha,
    "SciBERT is the best encoder": _best_encoder,
    f"F1 moves by under {_PAPER.largest_f1_range:g} points over Num": _stable,
    "The fusion is the steadiest over Num": _steadiest,
    "Retraining on the padded dictionary gains nothing": _retraining,
}


def judge_claims(judge: Judge, results: Results) -> list[Claim]:
    """Every claim, with the largest trial first. That trial's worst row gives the verdict."""
    own = list(_PAPER.table3) if judge.paper_setting else []

    def size(encoder: str) -> tuple[bool, bool, int]:
        is_own = encoder in own
        return is_own and encoder == _PAPER.best_encoder, is_own, judge.parameters(encoder)

    def finding(encoder: str, case: Case) -> Finding:
        words = _IN_ITS_OWN_SETTING if encoder in own and not case.is_padded else {}
        runs = {name: results.runs[name] for name in case.runs}
        return Finding(
            subject=case.subject,
            encoder=encoder,
            verdict=words.get(case.direction, case.direction),
            difference=case.effect,
            paper=case.paper,
            seeds=1 if case.is_padded else min(len(run.f1_by_seed) for run in runs.values()),
            remark=case.remark,
            doubts=[f"{name} {doubt}" for name, run in runs.items() for doubt in run.doubts],
        )

    encoders, claims = sorted(judge.store.full_encoders, key=size, reverse=True), []
    for statement, cases_of in CLAIMS.items() if encoders else ():
        cases = [(encoder, case) for encoder in encoders for case in cases_of(judge, encoder)]
        leading = (each for each in cases if each[0] == cases[0][0])
        worst = min(leading, key=lambda each: _WORST_FIRST.index(each[1].direction), default=None)
        findings = [finding(*each) for each in cases]
        claims.append(
            Claim(
                statement=statement,
                verdict=finding(*worst).verdict if worst else "not tested",
                evidence="; ".join(map(str, findings)) or "This profile lacks the runs for it.",
                findings=findings,
            )
        )
    return claims
