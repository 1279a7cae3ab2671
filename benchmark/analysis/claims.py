"""The paper's claims about its methods, each with a verdict computed from this profile's scores.

A claim is checked for every encoder that ran. Its p-values are corrected over the contests that the
paper plans for one encoder, so no other run can change them.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from benchmark.analysis.fusion import answers_at_weight
from benchmark.analysis.judge import Judge
from benchmark.analysis.published import published
from benchmark.analysis.results import Claim, Difference, Finding, Results, Verdict
from benchmark.analysis.run_names import BINARY, FUSED, INTERPRETATION, SENTENCE, THREE_METHODS
from benchmark.analysis.statistics import LEVEL, Interval, holm, interval

Check = tuple[Finding, Sequence[str]]
"""With the runs that it rests on."""
NEGLIGIBLE_GAIN = 1.0
_CONTESTS = {
    "Sentence combination beats interpretation combination": (SENTENCE, INTERPRETATION),
    "ContextAD beats binary classification": (FUSED, BINARY),
    "Fusion beats sentence combination alone": (FUSED, SENTENCE),
}
PLANNED_CONTESTS = len(_CONTESTS) + 1
"""For each encoder; the last is that of alpha."""


class _Contest(NamedTuple):
    statement: str
    subject: str
    runs: tuple[str, ...]
    difference: Difference
    """Of the side that the paper expects to win."""
    is_granted: bool | None = None
    """Whether the claim is supported, where that takes no test."""
    remark: str = ""


def judge_claims(judge: Judge, results: Results) -> list[Claim]:
    paper = published().contextad
    alpha, best = f"The best alpha is {paper.best_alpha}", "SciBERT is the best encoder"
    checks: dict[str, list[Check]] = {statement: [] for statement in (*_CONTESTS, alpha, best)}
    families = [
        (
            [*_method_contests(judge, encoder), *_alpha_contest(judge, encoder, alpha)],
            PLANNED_CONTESTS,
        )
        for encoder in judge.store.full_encoders
    ]
    families.append((list(_encoder_contests(judge, best)), len(paper.table3) - 1))
    for contests, planned in families:
        raw = [contest.difference.p for contest in contests] + [1.0] * (planned - len(contests))
        for contest, p in zip(contests, holm(raw), strict=False):
            checks[contest.statement].append((_decided(contest, p), contest.runs))
    limit = paper.largest_f1_range
    checks[f"F1 moves by under {limit:g} points over Num"] = list(_stability(judge, limit))
    checks["Retraining on the padded dictionary gains nothing"] = list(_retraining(judge))
    return [_claim(statement, found, results) for statement, found in checks.items()]


def _claim(statement: str, checks: list[Check], results: Results) -> Claim:
    """It is contradicted if one finding contradicts it, and supported if all support it."""
    findings = []
    for finding, runs in checks:
        verdict, remarks = finding.verdict, [finding.remark]
        if doubtful := [run for run in runs if results.runs[run].doubts]:
            remarks.append(f"In doubt: {', '.join(doubtful)}.")
            if verdict == "contradicted":
                verdict = "inconclusive"
                remarks.append("Otherwise this would contradict the claim.")
        changes = {"verdict": verdict, "remark": " ".join(remarks).strip()}
        findings.append(finding.model_copy(update=changes))
    verdicts = {finding.verdict for finding in findings}
    order: list[Verdict] = ["contradicted", "inconclusive", "supported"]
    return Claim(
        statement=statement,
        verdict=next((verdict for verdict in order if verdict in verdicts), "not tested"),
        evidence="; ".join(map(str, findings)) or "This profile lacks the runs for it.",
        findings=findings,
    )


def _verdict(*, contradicted: bool, supported: bool) -> Verdict:
    return "contradicted" if contradicted else "supported" if supported else "inconclusive"


def _decided(contest: _Contest, p: float) -> Finding:
    difference = contest.difference
    supported = p < LEVEL if contest.is_granted is None else contest.is_granted
    return Finding(
        subject=contest.subject,
        verdict=_verdict(contradicted=p < LEVEL and difference.f1.value < 0, supported=supported),
        difference=difference.f1,
        p=difference.stated_p(p),
        seeds=min(difference.seeds),
        remark=contest.remark,
    )


def _between(judge: Judge, statement: str, subject: str, *runs: str) -> Iterator[_Contest]:
    if set(runs) <= set(judge.runs):
        winner, loser = map(judge.by_seed, runs)
        yield _Contest(statement, subject, runs, judge.difference(winner, loser))


def _method_contests(judge: Judge, encoder: str) -> Iterator[_Contest]:
    for statement, methods in _CONTESTS.items():
        yield from _between(judge, statement, encoder, *(f"{name}-{encoder}" for name in methods))


def _encoder_contests(judge: Judge, statement: str) -> Iterator[_Contest]:
    paper = published().contextad
    for rival in (encoder for encoder in paper.table3 if encoder != paper.best_encoder):
        runs = f"{FUSED}-{paper.best_encoder}", f"{FUSED}-{rival}"
        yield from _between(judge, statement, f"against {rival}", *runs)


def _alpha_contest(judge: Judge, encoder: str, statement: str) -> Iterator[_Contest]:
    """Supported if validation chooses it; contradicted if its choice is clearly better on test."""
    run, alpha = f"{FUSED}-{encoder}", published().contextad.best_alpha
    if alpha in judge.fusion.sentence_weights:
        chosen = [judge.fusion.of_run(run, s).sentence_weight for s in judge.store.seeds_of(run)]
        at_alpha = answers_at_weight(judge.store, judge.fusion, run, alpha)
        yield _Contest(
            statement,
            encoder,
            (run,),
            judge.difference(at_alpha, judge.by_seed(run)),
            is_granted=2 * chosen.count(alpha) > len(chosen),
            remark=f"Validation chose {', '.join(f'{weight:g}' for weight in chosen)}.",
        )


def _stability(judge: Judge, limit: float) -> Iterator[Check]:
    """Supported if the range is under the limit; contradicted if it is over it beyond noise."""
    for run in _three_methods(judge.store.full_encoders):
        pairs = list(combinations(judge.store.nums_of(run), 2))
        gaps: dict[tuple[int, int], Interval] = {
            (few, many): interval(
                judge.f1_replicates(run, many) - judge.f1_replicates(run, few),
                among=len(pairs) * len(THREE_METHODS),
            )
            for few, many in pairs
        }
        if gaps:
            (few, many), widest = max(gaps.items(), key=lambda item: abs(item[1].value))
            is_over = any(gap.low > limit or gap.high < -limit for gap in gaps.values())
            verdict = _verdict(contradicted=is_over, supported=abs(widest.value) < limit)
            remark = f"From Num = {few} to {many}."
            yield Finding(subject=run, verdict=verdict, difference=widest, remark=remark), [run]


def _retraining(judge: Judge) -> Iterator[Check]:
    """By the interval of the mean gain over Num: all above zero, or all below a negligible gain."""
    for run in _three_methods(judge.store.retrained_encoders):
        gains = [
            judge.f1_replicates(run, num, retrained=True) - judge.f1_replicates(run, num)
            for num in judge.store.key.nums
        ]
        gain = interval(np.mean(gains, axis=0), among=len(THREE_METHODS))
        verdict = _verdict(contradicted=gain.low > 0, supported=gain.high < NEGLIGIBLE_GAIN)
        yield Finding(subject=run, verdict=verdict, difference=gain), [run]


def _three_methods(encoders: Sequence[str]) -> list[str]:
    return [f"{method}-{encoder}" for encoder in encoders for method in THREE_METHODS]
