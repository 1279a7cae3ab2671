"""The verdicts on the paper's claims."""

from collections.abc import Sequence

from matplotlib.transforms import blended_transform_factory

from benchmark.analysis.claims import NEGLIGIBLE_GAIN
from benchmark.analysis.results import Claim, Finding
from benchmark.report.drawing import COLOURS, legend_below, panels
from benchmark.report.findings import THE_PAPER
from benchmark.report.model import (
    Block,
    Cell,
    Figure,
    Paragraph,
    Table,
    count,
    number,
    with_interval,
)
from benchmark.report.report_params import ASSETS
from benchmark.report.study import Study

_TERMS = (
    "Alpha is the sentence tower's weight in the fusion. A pair is a sentence with one candidate "
    "sense. Padding adds wrong senses to each acronym until it has at least Num, and growth is the "
    "share of pairs that this adds."
)
_WORDS = (
    "Outside the paper's own setting, a claim is never called contradicted. Its effect here has "
    'the "same direction" as the paper\'s, is "opposite", is "smaller than the paper\'s", or we '
    '"cannot tell". Each encoder has its own verdict, and the largest gives the claim\'s. A doubt '
    "about a run stands beside the verdict, and changes it in neither direction."
)


def blocks(study: Study) -> list[Block]:
    if not study.tests_the_paper:
        return []
    claims = [claim for claim in study.results.claims if claim.findings]
    groups = {f"{c.statement}: {c.verdict}": list(map(_cells, c.findings)) for c in claims}
    columns = ["Encoder or run", "Verdict", "F1 difference", "Seeds", "Paper's (quoted)"]
    counts = [
        [claim.statement, claim.verdict, claim.evidence] for claim in study.results.data_claims
    ]
    return [
        *([] if study.leads_with_the_paper else [Paragraph(THE_PAPER)]),
        Paragraph(_TERMS),
        Paragraph(_WORDS),
        effects_figure(claims),
        Table("Claims about the methods", [*columns, "Remark"], groups, _note(study), prose=True),
        Table(
            "Statements about SciAD (sections 5.1.3 and 6.1)",
            ["The paper says", "Verdict", "Evidence"],
            {"": counts},
            "These are counts in files that we have in full, so they can be contradicted.",
            prose=True,
            applies=study.reads_sciad,
            is_folded=True,
        ),
    ]


def effects_figure(claims: Sequence[Claim]) -> Figure:
    lines = sum(1.3 + len(claim.findings) for claim in claims)
    with panels(1, 1, (6.6, 0.2 * lines + 1.1)) as (drawing, (panel,)):
        place, labels = 0.0, {}
        for claim in claims:
            heading = f"{claim.statement}: {claim.verdict}"
            across = blended_transform_factory(drawing.transFigure, panel.transData)
            text = panel.text(
                0.01, place + 0.3, heading, transform=across, va="center", weight="bold"
            )
            text.set(in_layout=False, bbox={"color": "white", "pad": 1}, fontsize=8.5)
            for row, finding in enumerate(claim.findings):
                value, low, high = finding.difference
                labels[y := place + 1.3 + row] = finding.subject.replace("_combination", "")
                is_first = len(labels) == 1
                panel.hlines(y, low, high, color=COLOURS[0])
                panel.plot(value, y, "o", color=COLOURS[0], label="Here" * is_first or None)
                paper = "The paper's (quoted)" * is_first or None
                panel.plot(
                    finding.paper or 0, y, "D", color=COLOURS[3], mfc="none", ms=5, label=paper
                )
            place += 1.3 + len(claim.findings)
        panel.axvline(0, color="grey", lw=1, zorder=1)
        panel.set_yticks(list(labels), list(labels.values()), fontsize=8)
        panel.set(ylim=(place, -0.5), xlabel="Effect, in points of F1")
        panel.spines["left"].set_visible(False)
        panel.tick_params(left=False)
        legend_below(drawing, panel, 2)
    caption = (
        "The lines are intervals. The effect is the lead of the side that the claim favours. For "
        "alpha it is F1 at the paper's value less F1 at validation's choice; over Num, the fall; "
        "for the steadiest, a tower's range less the fusion's; and for retraining, the "
        "gain."
    )
    return Figure("The paper's effects and ours", caption, f"{ASSETS}/effects", drawing)


def _note(study: Study) -> str:
    untested = "; ".join(claim.statement for claim in study.results.claims if not claim.findings)
    return (
        "Each verdict follows from its row's 95% interval, so one in twenty may be luck. With an "
        "encoder that the paper did not use, its smallest lead is quoted; over Num, that of "
        f"SciBERT. Retraining gains nothing if its interval stays under {NEGLIGIBLE_GAIN:g} point. "
        "Masked, a retrained model may not choose an added sense, and meets the original model on "
        "the original dictionary."
    ) + (f" Not tested: {untested}." if untested else "")


def _cells(finding: Finding) -> list[Cell]:
    doubts = f" In doubt: {'; '.join(finding.doubts)}." if finding.doubts else ""
    return [
        finding.subject,
        finding.verdict,
        with_interval(finding.difference, "+.1f"),
        count(finding.seeds),
        number(finding.paper, "+.1f"),
        (finding.remark + doubts).strip(),
    ]
