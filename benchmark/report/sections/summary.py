"""The finding first, and then what ran."""

from statistics import fmean

from benchmark.analysis.gaps import describe_missing
from benchmark.core.prepared import SPLITS
from benchmark.report import findings
from benchmark.report.model import Block, Bullets, Paragraph
from benchmark.report.study import Study

_WHY_DROPPED = ", apparently as repeats of sentences in train.json, which the paper trains on."


def blocks(study: Study) -> list[Block]:
    train, validation, test = (study.key.uses(split).total() for split in SPLITS)
    results, paper = study.results, list[Block]()
    caveat = [Paragraph(study.settings.caveat, important=True)] if study.settings.caveat else []
    if study.tests_the_paper and study.leads_with_the_paper:
        lines = findings.about_the_paper(results, study.key, study.settings)
        if not study.settings.paper_setting:
            trust = lines.pop()  # The profile's own caveat says the same.
            caveat = caveat or [Paragraph(trust, important=True)]
        paper = [Paragraph(findings.THE_PAPER), Bullets(lines)]
    sizes = f"{train:,} training, {validation:,} validation and " if train else ""
    what_ran = (
        f"{findings.TASK} This page compares {len(study.runs)} runs on {study.settings.data}: "
        f"{sizes}{test:,} test examples. A run is a method with its options, or a fusion: a "
        "weighted sum of two runs' scores. Where a method has several runs, the best on validation "
        "gives its figure."
    )
    facts = [
        _winner(study),
        *findings.contextad_figures(results, study.reads_sciad),
        *_twins(study),
    ]
    facts += [_repeats(study)] if train else []
    return [
        *_warnings(study),
        *paper,
        *caveat,
        Bullets(facts),
        Paragraph(what_ran),
        Paragraph(
            "Scores are percentages. F1 is the shared task's official one, which forgives a wrong "
            "answer that is never a gold sense, so read accuracy beside it. Numbers are measured "
            f"unless they are marked as quoted. This page is generated from the {study.profile} "
            "profile: do not edit it."
        ),
    ]


def _winner(study: Study) -> str:
    results = study.results
    name = findings.best_method(results, findings.published_metric(study.key))[1]
    f1, accuracy = results.runs[name].intervals["f1"], results.runs[name].metrics.accuracy
    text = (
        f"Of the methods here, {findings.best_and_published(results, study.key)} The best "
        f"method's run, {name}, has F1 {f1.value:.2f} (95% interval {f1.low:.1f} to {f1.high:.1f}) "
        f"and accuracy {accuracy:.2f}."
    )
    others = [run for run in results.run_of_each_method().values() if run != name]
    if close := [other for other in others if other not in results.beats(name)]:
        return f"{text} It is not significantly better than {', '.join(close)}."
    return f"{text} It is significantly better than every other method." if others else text


def _twins(study: Study) -> list[str]:
    oracle = study.results.references.get("oracle, by meaning")
    if not oracle:
        return []
    return [
        f"In {study.results.twin_share:.1f}% of the test examples, the gold sense has a twin: "
        "another spelling or a truncation of it. An oracle that knows only the meaning has F1 "
        f"{oracle.f1:.2f}."
    ]


def _repeats(study: Study) -> str:
    test = study.key.splits["test"]
    text = f"{fmean(test.seen_in_training):.1%} of the test examples repeat a training sentence."
    if test.deduplicated:
        text += f" Of all test examples, {study.deduplication} drops "
        text += f"{1 - fmean(test.deduplicated):.1%}"
        text += _WHY_DROPPED if study.reads_sciad else "."
    return text


def _warnings(study: Study) -> list[Block]:
    texts = []
    if study.missing:
        texts.append(f"This report is incomplete. Missing: {describe_missing(study.missing)}.")
    if study.results.suspects:
        texts.append(study.results.describe_suspects())
    return [Paragraph(text, important=True) for text in texts]
