"""The verdicts on the paper's claims."""

from benchmark.analysis.claims import NEGLIGIBLE_GAIN, PLANNED_CONTESTS
from benchmark.analysis.results import Finding
from benchmark.report.model import NOTHING, Block, Cell, Paragraph, Table, count, with_interval
from benchmark.report.study import Study


def blocks(study: Study) -> list[Block]:
    if not study.tests_the_paper:
        return []
    scope = (
        f"These verdicts are about the {study.profile} profile's setting, not about the paper's, "
        "which has other data, encoders and training."
    )
    claims = study.results.claims
    groups = {
        f"{claim.statement}: {claim.verdict}": [_cells(finding) for finding in claim.findings]
        for claim in claims
        if claim.findings
    }
    untested = "; ".join(claim.statement for claim in claims if not claim.findings)
    note = (
        "Alpha is the sentence score's weight in ContextAD. Num is the least number of senses that "
        "padding gives an acronym. The difference is that of the side which the claim favours, "
        f"with its 95% interval. In the {PLANNED_CONTESTS} contests that the paper plans for an "
        "encoder, only p is corrected for their number, so an inconclusive row's interval may "
        "leave out 0. The other intervals are widened for theirs. Retraining gains nothing if its "
        f"interval stays under {NEGLIGIBLE_GAIN:g} point. A claim is contradicted if one of its "
        "rows is, and supported if all are."
    ) + (f" Not tested: {untested}." if untested else "")
    columns = ["Encoder or run", "Verdict", "F1 difference", "p", "Seeds", "Remark"]
    counts = [
        [claim.statement, claim.verdict, claim.evidence] for claim in study.results.data_claims
    ]
    return [
        *([] if study.settings.paper_setting else [Paragraph(scope, important=True)]),
        Table("Claims about the methods", columns, groups, note, prose=True),
        Table(
            "Statements about SciAD (sections 5.1.3 and 6.1)",
            ["The paper says", "Verdict", "Evidence"],
            {"": counts},
            prose=True,
            applies=study.reads_sciad,
        ),
    ]


def _cells(finding: Finding) -> list[Cell]:
    difference, p = (
        with_interval(finding.difference, "+.1f"),
        finding.p.removeprefix("p ").removeprefix("= "),
    )
    return [
        finding.subject,
        finding.verdict,
        difference,
        p or NOTHING,
        count(finding.seeds),
        finding.remark,
    ]
