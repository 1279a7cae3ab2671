"""The finding first, and then what ran."""

from statistics import fmean

from benchmark.core.prepared import SPLITS
from benchmark.report import findings
from benchmark.report.model import Block, Bullets, Paragraph
from benchmark.report.study import Study

_WHY_DROPPED = ", apparently as repeats of sentences in train.json, which the paper trains on"


def blocks(study: Study) -> list[Block]:
    train, validation, test = (study.key.uses(split).total() for split in SPLITS)
    sizes = f"{train:,} training, {validation:,} validation and " * bool(train) + f"{test:,} test"
    sizes += " examples"
    if folds := study.split.folds:
        sizes = (
            f"{test:,} examples, cross-validated in {folds} folds. Each is tested once, and "
            "validates another fold's model, so whatever is tuned on validation looks a little "
            "too good"
        )
    trials = findings.findings_on(study.results) if study.leads_with_the_paper else []
    caveat = study.settings.caveat or "".join(findings.trust(study, x) for x in trials[:1])
    lines = [
        findings.about_the_paper(study, x) + f" But {findings.doubts_in(x)}." * bool(x.doubts)
        for x in trials
    ]
    return [
        *findings.warnings(study),
        Paragraph(
            f"{findings.TASK} This page compares {len(study.runs)} runs on {study.settings.data}: "
            f"{sizes}. A run is a method with its options, or a fusion: a weighted sum of two "
            "runs' scores."
        ),
        *([Paragraph(findings.THE_PAPER)] if trials else []),
        Bullets([*lines, findings.winner(study), *_twins(study), *_repeats(study)]),
        *([Paragraph(caveat, important=True)] if caveat else []),
        Paragraph(f"{findings.F1} This page is generated from the {study.profile} profile."),
    ]


def _twins(study: Study) -> list[str]:
    if not (oracle := study.results.references.get("oracle, by meaning")):
        return []
    return [
        f"In {study.results.twin_share:.1f}% of the test examples, the gold sense has a twin: "
        "another spelling or a truncation of it. An oracle that knows only the meaning has F1 "
        f"{oracle.f1:.2f}."
    ]


def _repeats(study: Study) -> list[str]:
    test, texts = study.key.splits["test"], []
    if share := fmean(test.seen_in_training):
        texts.append(f"{share:.1%} of the test examples repeat a training sentence.")
    if test.deduplicated:
        dropped = f"{1 - fmean(test.deduplicated):.1%}{_WHY_DROPPED * study.reads_sciad}"
        texts.append(f"Of all test examples, {study.deduplication} drops {dropped}.")
    return texts
