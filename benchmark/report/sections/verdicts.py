"""The verdicts on the paper's claims, and how much its methods were trained here."""

from benchmark.analysis.claims import NEGLIGIBLE_GAIN
from benchmark.analysis.published import published
from benchmark.analysis.results import Finding
from benchmark.core.run_files import TrainingRecord
from benchmark.report.model import (
    Block,
    Cell,
    Paragraph,
    RunName,
    Table,
    count,
    number,
    with_interval,
)
from benchmark.report.study import Study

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
        Paragraph(_WORDS),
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
        _training(study),
    ]


def _training(study: Study) -> Table:
    def row(name: str, record: TrainingRecord) -> list[Cell]:
        details, epochs = record.fits[0].details, record.training.get("epochs")
        whole = epochs * study.key.pairs("train") if epochs and record.train_share == 1 else None
        examples = record.borrowed.examples.values() if record.borrowed else ()
        return [
            RunName(name),
            *(count(sum(examples) or study.examples_in(record.train_share)), number(epochs, "g")),
            *map(count, [details.pairs_seen or whole, details.steps, details.best_step]),
        ]

    paper = published().contextad
    epochs = paper.training["epochs"]
    quoted = [paper.training_examples, epochs, epochs * paper.training_pairs]
    rows = [["The paper (quoted)", *map(count, [*quoted, epochs * paper.steps_per_epoch[0], None])]]
    rows += [
        row(name, record)
        for name, record in study.records.items()
        if record.fits[0].details.best_step and name not in study.store.variants
    ]
    return Table(
        "Training beside the paper's",
        ["Run", "Examples", "Epochs", "Pairs seen", "Steps", "Best step"],
        {"": rows},
        "A pair is seen once in each epoch. The weights of the best step on validation are kept. "
        "These are of each run's first seed.",
    )


def _note(study: Study) -> str:
    untested = "; ".join(claim.statement for claim in study.results.claims if not claim.findings)
    return (
        "The difference is the lead of the side that the claim favours. For alpha it is F1 at the "
        "paper's value less F1 at validation's choice; over Num, the fall; for the steadiest, a "
        "tower's range less the fusion's; and for retraining, the gain. "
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
