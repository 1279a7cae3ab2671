"""The sentences that open a report and the front page."""

from collections import defaultdict
from statistics import fmean

from benchmark.analysis.claims import CROSS_ENCODER_CLAIM, TOWER_CLAIM
from benchmark.analysis.published import published
from benchmark.analysis.results import Finding, Measured, Results
from benchmark.core.prepared import SPLITS
from benchmark.core.recipe import describe_missing
from benchmark.report.cells import with_interval
from benchmark.report.model import Block, Bullets, Paragraph
from benchmark.report.names import F1_NAMES, OWN_METHODS, listed, spelled
from benchmark.report.study import Study

TASK = (
    "adbench is a benchmark for acronym disambiguation: picking, from a dictionary, the sense that "
    "an acronym has in a sentence."
)
THE_PAPER = (
    "The ContextAD paper (Ou and others, 2023) adds the scores of two networks, or towers. The "
    "interpretation tower compares the sentence with each sense. The sentence tower compares the "
    "sentence with a copy in which the sense replaces the acronym, and the paper finds it much the "
    "better. Its baseline is a cross-encoder, which reads sentence and sense together."
)
TERMS = (
    "The paper calls the towers interpretation combination and sentence combination, and the "
    "cross-encoder binary classification. "
    "Alpha is the sentence tower's weight in the sum. A pair is a sentence with one candidate "
    "sense. Padding adds wrong senses to each acronym until it has at least Num of them."
)
F1 = (
    "Scores are percentages. F1 is this field's official score. It counts rare senses as much as "
    "common ones, and rises as a test set shrinks, so compare it within a data set. A range in "
    "brackets is a 95% interval. Numbers are measured unless they are marked as quoted."
)
_VERDICTS = {
    "supported": "and this trial supports it",
    "contradicted": "and this trial contradicts it",
    "same direction": "and this trial points the same way",
    "opposite": "so this is the opposite of the paper's finding",
    "smaller than the paper's": "which is more than this interval allows",
}
_WHY_DROPPED = ", apparently as repeats of sentences in train.json, which the paper trains on"


def findings_on(results: Results, statement: str = TOWER_CLAIM) -> list[Finding]:
    """A claim's finding for each encoder, with the largest first."""
    return [f for claim in results.claims if claim.statement == statement for f in claim.findings]


def about_the_paper(study: Study, towers: Finding) -> str:
    """The paper's two main claims, with one encoder."""
    at_least = "" if towers.encoder in published().contextad.table3 else "at least "
    text = (
        f"With {spelled(towers.encoder)} and {study.examples_in(1):,} training examples, the "
        f"sentence tower's F1 less the other tower's is {_lead(towers)}. The paper has {at_least}"
        f"{towers.paper:+.1f}, {_VERDICTS.get(towers.verdict, 'so we cannot tell')}."
    )
    for found in findings_on(study.results, CROSS_ENCODER_CLAIM):
        if found.encoder == towers.encoder:
            text += f" ContextAD's F1 less the cross-encoder's is {_lead(found)}."
    return text


def trust(study: Study, towers: Finding) -> str:
    """One sentence on how far that can be trusted."""
    paper, seeds = published().contextad, f"{towers.seeds} seed{'s' * (towers.seeds > 1)}"
    doubts = f"; and {doubts_in(towers)}" if towers.doubts else ""
    if study.settings.paper_setting:
        return f"This is the paper's own data and setting, with {seeds}{doubts}."
    limits = [f"the data is {study.settings.data}"]
    limits += [f"the paper has {paper.training_examples:,} examples"] * (
        study.examples_in(1) < paper.training_examples
    )
    limits += [f"{spelled(towers.encoder)} is none of the paper's encoders"] * (
        towers.encoder not in paper.table3
    )
    return (
        "This trial can neither confirm nor refute the paper's own figures: "
        f"{'; '.join(limits)}; the trial has {seeds}{doubts}."
    )


def doubts_in(towers: Finding) -> str:
    """The doubts about the two towers, each once."""
    owners = defaultdict(list)
    for run, _, doubt in (text.partition(" ") for text in towers.doubts):
        owners[doubt].append(run.partition("_")[0])
    return ", and ".join(
        f"{'each' if x[1:] else f'the {x[0]}'} tower {y}" for y, x in owners.items()
    )


def winner(study: Study) -> str:
    """The best run with its interval, whom it does not significantly beat, and the published."""
    value, low, high = (run := study.results.runs[study.best_run]).intervals[study.metric]
    text = (
        f"{study.best_run}{' (our own)' * (run.method in OWN_METHODS)} is "
        f"{'best on validation' if run.validation else 'highest, with no validation set to go by'}"
        f". Its test {F1_NAMES[study.metric]} is {value:.2f} ({low:.1f} to {high:.1f}), and its "
        f"accuracy {run.metrics.accuracy:.2f}. {remarks_on(run)} "
    )
    if study.close_rivals:
        text += f"It is not significantly better than {listed(study.close_rivals)}. "
    elif len(study.results.run_of_each_method()) > 1:
        text += "It is significantly better than every other method. "
    if rival := study.best_published:
        text += (
            f"The best published, {rival.name}, has {getattr(rival, study.metric):.2f} (quoted)."
        )
    return " ".join(text.split())


def remarks_on(run: Measured) -> str:
    """What a reader has to know before trusting the run's row."""
    remarks = list(run.doubts)
    if run.borrowed:
        remarks.append(f"learnt from {listed(list(run.borrowed.examples))}")
    if run.lost_by_shortlist:
        remarks.append(f"loses {run.lost_by_shortlist:.1f}% of the answers in its shortlist")
    return f"It {listed(remarks)}." if remarks else ""


def warnings(study: Study, start: str = "") -> list[Paragraph]:
    texts = [study.results.describe_suspects()] if study.results.suspects else []
    if study.missing:
        texts.append(f"This report is incomplete. Missing: {describe_missing(study.missing)}.")
    return [Paragraph(start + text, important=True) for text in texts]


def _lead(finding: Finding) -> str:
    _, low, high = finding.difference
    return f"{with_interval(finding.difference, '+.1f')}{': no clear gap' * (low <= 0 <= high)}"


def summary(study: Study) -> list[Block]:
    train, validation, test = (study.key.uses(split).total() for split in SPLITS)
    sizes = f"{train:,} training, {validation:,} validation and " * bool(train) + f"{test:,} test"
    sizes += " examples"
    if folds := study.split.folds:
        sizes = (
            f"{test:,} examples, cross-validated in {folds} folds. Each is tested once, and "
            "validates another fold's model, so whatever is tuned on validation looks a little "
            "too good"
        )
    trials = findings_on(study.results) if study.leads_with_the_paper else []
    caveat = study.settings.caveat or "".join(trust(study, x) for x in trials[:1])
    lines = [about_the_paper(study, x) + f" But {doubts_in(x)}." * bool(x.doubts) for x in trials]
    return [
        *warnings(study),
        Paragraph(
            f"{TASK} This page compares {len(study.runs)} runs on {study.settings.data}: "
            f"{sizes}. A run is a method with its options, or a fusion: a weighted sum of two "
            "runs' scores."
        ),
        *([Paragraph(THE_PAPER)] if trials else []),
        Bullets([*lines, winner(study), *_twins(study), *_repeats(study)]),
        *([Paragraph(caveat, important=True)] if caveat else []),
        Paragraph(f"{F1} This page is generated from the {study.profile} profile."),
    ]


def _twins(study: Study) -> list[str]:
    if not (oracle := study.results.references.get("oracle, by meaning")):
        return []
    return [
        f"In {study.results.twin_share:.1f}% of the test examples, the gold sense has a twin: "
        "a sense that is spelled much like it, though it may mean something else. An oracle that "
        f"cannot tell twins apart has F1 {oracle.f1:.2f}."
    ]


def _repeats(study: Study) -> list[str]:
    test, texts = study.key.splits["test"], []
    if share := fmean(test.seen_in_training):
        texts.append(f"{share:.1%} of the test examples repeat a training sentence.")
    if test.deduplicated:
        dropped = f"{1 - fmean(test.deduplicated):.1%}{_WHY_DROPPED * study.reads_sciad}"
        texts.append(f"Of all test examples, {study.deduplication} drops {dropped}.")
    return texts
