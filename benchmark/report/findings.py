"""The sentences that open a report and the front page."""

from collections import defaultdict

from benchmark.analysis.claims import CROSS_ENCODER_CLAIM, TOWER_CLAIM
from benchmark.analysis.published import System, published
from benchmark.analysis.results import Finding, Measured, Results
from benchmark.core.recipe import describe_missing
from benchmark.report.model import Paragraph, with_interval
from benchmark.report.names import OWN_METHODS, listed, spelled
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


def published_metric(study: Study) -> str:
    """The F1 that published systems give on this test set."""
    systems = study.quoted_systems
    return "class_f1" if systems and not any(system.f1 for system in systems) else "f1"


def best_run(study: Study) -> str:
    """The best run on validation. Only where there is no such split, it is the highest on test."""
    names = study.results.run_of_each_method().values() or sorted(study.results.runs)
    runs, metric = {name: study.results.runs[name] for name in names}, published_metric(study)
    if validated := {name: run.validation.f1 for name, run in runs.items() if run.validation}:
        return max(validated, key=validated.__getitem__)
    return max(runs, key=lambda name: getattr(runs[name].metrics, metric))


def winner(study: Study) -> str:
    """The best run with its interval, whom it does not significantly beat, and the published."""
    results, name, metric = study.results, best_run(study), published_metric(study)
    value, low, high = (run := results.runs[name]).intervals[metric]
    text = (
        f"{name}{' (our own)' * (run.method in OWN_METHODS)} is "
        f"{'best on validation' if run.validation else 'highest, with no validation set to go by'}"
        f". Its test {'F1' if metric == 'f1' else 'per-class F1'} is {value:.2f} ({low:.1f} to "
        f"{high:.1f}), and its accuracy {run.metrics.accuracy:.2f}. {remarks_on(run)} "
    )
    if close := close_rivals(study):
        text += f"It is not significantly better than {listed(close)}. "
    elif len(results.run_of_each_method()) > 1:
        text += "It is significantly better than every other method. "
    if rival := best_published(study):
        text += f"The best published, {rival.name}, has {getattr(rival, metric):.2f} (quoted)."
    return " ".join(text.split())


def close_rivals(study: Study) -> list[str]:
    """The other methods' runs that the best one does not significantly beat."""
    best, results = best_run(study), study.results
    others = (run for run in results.run_of_each_method().values() if run != best)
    return [run for run in others if run not in results.beats(best)]


def best_published(study: Study) -> System | None:
    rivals = (system for system in study.quoted_systems if not system.is_baseline)
    return max(rivals, key=lambda system: getattr(system, published_metric(study)), default=None)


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
