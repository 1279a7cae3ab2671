"""The rules that turn a measured effect into a verdict. docs/report.md gives them in words.

Outside the paper's own setting no claim about its methods is called contradicted, because another
encoder, less data or other added senses may be the cause.
"""

from collections.abc import Sequence
from typing import NamedTuple

from benchmark.analysis.results import Claim, Direction, Finding, Results, Verdict, stated_p
from benchmark.analysis.statistics import LEVEL, Estimate, Interval, holm

SAME: Direction = "same direction"
OPPOSITE: Direction = "opposite"
SMALLER: Direction = "smaller than the paper's"
UNKNOWN: Direction = "cannot tell"
_IN_ITS_OWN_SETTING: dict[Direction, Verdict] = {
    SAME: "supported",
    OPPOSITE: "contradicted",
    UNKNOWN: "inconclusive",
}


class Case(NamedTuple):
    """One claim, as measured with one encoder."""

    statement: str
    encoder: str
    subject: str
    runs: Sequence[str]
    paper: float | None
    """The paper's own effect."""
    seeds: int = 1
    remark: str = ""
    is_padded: bool = False
    """Whether it rests on our added senses, and so is never in the paper's own setting."""


class Contest(NamedTuple):
    case: Case
    estimate: Estimate
    """The lead of the side that the paper expects to win."""
    is_granted: bool = False
    """Whether the paper is right without a test, as when validation chooses its alpha."""


class Ruling(NamedTuple):
    case: Case
    direction: Direction
    effect: Interval
    p: str = ""


def rule_on(contests: Sequence[Contest], planned: int) -> list[Ruling]:
    """Judge each contest by two tests: against no effect, and against the paper's.

    Holm's correction is for `planned` contests, whether or not all have run.
    """

    def corrected(estimates: list[Estimate]) -> list[float]:
        return holm([each.p_value() for each in estimates] + [1.0] * (planned - len(estimates)))

    from_none = corrected([contest.estimate for contest in contests])
    from_paper = corrected([c.estimate.less(c.case.paper or 0) for c in contests])
    rulings = []
    for (case, estimate, is_granted), p, paper_p in zip(
        contests, from_none, from_paper, strict=False
    ):
        paper, direction = case.paper or 0, UNKNOWN
        if is_granted:
            direction = SAME
        elif paper < 0:  # The paper's own figures with this encoder go against its claim.
            direction = UNKNOWN
        elif p < LEVEL and estimate.value < 0:
            direction = OPPOSITE
        elif paper_p < LEVEL and estimate.value < paper:
            direction = SMALLER
        elif p < LEVEL:
            direction = SAME
        rulings.append(Ruling(case, direction, estimate.interval(), stated_p(p)))
    return rulings


def claim_of(
    statement: str, rulings: Sequence[Ruling], results: Results, own_encoders: Sequence[str]
) -> Claim:
    """A claim's verdict from its rulings, which have to agree.

    `own_encoders` are those that ran in the paper's own setting. If there are any, they alone
    decide.
    """
    rulings = [_unless_in_doubt(ruling, results) for ruling in rulings]
    own = [ruling for ruling in rulings if ruling.case.encoder in own_encoders]
    directions = {ruling.direction for ruling in own or rulings}
    overall = SMALLER if directions == {OPPOSITE, SMALLER} else UNKNOWN
    overall = next(iter(directions)) if len(directions) == 1 else overall
    findings = [
        Finding(
            subject=case.subject,
            verdict=_worded(direction, is_own=case.encoder in own_encoders and not case.is_padded),
            difference=effect,
            p=p,
            seeds=case.seeds,
            remark=case.remark,
            paper=case.paper,
            encoder=case.encoder,
        )
        for case, direction, effect, p in rulings
    ]
    is_own = any(not ruling.case.is_padded for ruling in own)
    return Claim(
        statement=statement,
        verdict=_worded(overall, is_own=is_own) if rulings else "not tested",
        evidence="; ".join(map(str, findings)) or "This profile lacks the runs for it.",
        findings=findings,
    )


def _worded(direction: Direction, *, is_own: bool) -> Verdict:
    return _IN_ITS_OWN_SETTING.get(direction, direction) if is_own else direction


def _unless_in_doubt(ruling: Ruling, results: Results) -> Ruling:
    """Withhold a ruling against the paper if one of its runs may be undertrained."""
    if not (doubtful := [run for run in ruling.case.runs if results.runs[run].doubts]):
        return ruling
    remark = f"{ruling.case.remark} In doubt: {', '.join(doubtful)}.".strip()
    if ruling.direction in (OPPOSITE, SMALLER):
        remark += f" Otherwise: {ruling.direction}."
        ruling = ruling._replace(direction=UNKNOWN)
    return ruling._replace(case=ruling.case._replace(remark=remark))
