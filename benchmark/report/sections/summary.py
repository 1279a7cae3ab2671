"""The answer first: what ran, on what, and who wins."""

from collections import Counter
from statistics import fmean

from benchmark.analysis.run_names import FUSED
from benchmark.core.prepared import SPLITS
from benchmark.report.model import Block, Bullets, Paragraph
from benchmark.report.names import METHOD_TITLES, spelled
from benchmark.report.sections.provenance import short_commit
from benchmark.report.study import Study

OWN_METHODS = ("exemplar_ranker", "substitution", "substitution_with_encoder")
_WHY_DROPPED = ", apparently as repeats of sentences in train.json, which the paper trains on."


def blocks(study: Study) -> list[Block]:
    train, validation, test = (study.key.uses(split).total() for split in SPLITS)
    caveat = [Paragraph(study.settings.caveat, important=True)] if study.settings.caveat else []
    sizes = f"{train:,} training, {validation:,} validation and " if train else ""
    what_ran = (
        "adbench is a benchmark for acronym disambiguation: picking, from a dictionary, the sense "
        f"that an acronym has in a sentence. Its {study.profile} profile compares "
        f"{len(study.runs)} runs on {study.settings.data}: {sizes}{test:,} test examples. A run is "
        "a method with its options, or a fusion of two runs. The paper is ContextAD, by Ou and "
        "others (2023)."
    )
    findings = [_winner(study), *_distance(study), *_contextad(study), *_verdicts(study)]
    findings += [*_twins(study), *([_repeats(study)] if train else []), *_reuse(study)]
    return [
        Paragraph(what_ran),
        *caveat,
        *_gaps(study),
        Bullets(findings),
        Paragraph(
            "Scores are percentages. F1 is the shared task's official one, which forgives a wrong "
            "answer that is never a gold sense, so read accuracy beside it. Numbers are measured "
            "unless they are marked as quoted. This page is generated: do not edit it."
        ),
    ]


def _winner(study: Study) -> str:
    (name, best), *others = study.runs.items()
    f1 = best.intervals["f1"]
    text = (
        f"{name} has the highest test F1: {f1.value:.2f} (95% interval {f1.low:.1f} to "
        f"{f1.high:.1f}), with accuracy {best.metrics.accuracy:.2f}."
    )
    if best.method in OWN_METHODS:
        text += " It is adbench's own method, not one from the literature."
    beaten = study.results.beats(name)
    close = [other for other, _ in others if other not in beaten]
    if close:
        return f"{text} It is not significantly better than {', '.join(close)}."
    return f"{text} It is significantly better than every other run." if others else text


def _distance(study: Study) -> list[str]:
    """From the best published system, in the metric that it gives."""
    metric = "f1" if any(system.f1 for system in study.quoted_systems) else "class_f1"
    systems = [system for system in study.quoted_systems if getattr(system, metric)]
    if not systems:
        return []
    rival = max(systems, key=lambda system: getattr(system, metric))
    name = max(study.runs, key=lambda run: getattr(study.runs[run].metrics, metric))
    gap = getattr(study.runs[name].metrics, metric) - getattr(rival, metric)
    return [
        f"{name} is {abs(gap):.2f} points {'above' if gap > 0 else 'below'} the best published "
        f"{'F1' if metric == 'f1' else 'per-class F1'} that we know on this test set: "
        f"{getattr(rival, metric):.2f}, by {rival.name} (quoted)."
    ]


def _twins(study: Study) -> list[str]:
    oracle = study.results.references.get("oracle, by meaning")
    if not oracle:
        return []
    return [
        f"In {study.results.twin_share:.1f}% of the test examples, the gold sense has a twin: "
        "another spelling or a truncation of it. An oracle that knows only the meaning has F1 "
        f"{oracle.f1:.2f}."
    ]


def _contextad(study: Study) -> list[str]:
    ranked = list(study.runs)
    lines = []
    for choice in study.choices:
        name = f"{FUSED}-{choice.encoder}"
        metrics = study.results.runs[name].metrics
        lines.append(
            f"{name}, the paper's method, has F1 {metrics.f1:.2f} and accuracy "
            f"{metrics.accuracy:.2f}: place {ranked.index(name) + 1} of {len(ranked)}."
        )
    return lines


def _verdicts(study: Study) -> list[str]:
    if not study.tests_the_paper:
        return []
    verdicts = Counter(claim.verdict for claim in study.results.claims)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    setting = "" if study.settings.paper_setting else ", in this setting"
    lines = [f"The paper's {verdicts.total()} claims about its methods{setting}: {counts}."]
    papers = [run for run in study.runs.values() if run.method in METHOD_TITLES]
    if doubtful := sum(bool(run.doubts) for run in papers):
        lines.append(
            f"In doubt: {doubtful} of the {len(papers)} runs of the paper's methods. Such a run "
            "may be undertrained, so it contradicts nothing."
        )
    if not study.settings.paper_setting:
        encoders = " and ".join(map(spelled, study.store.full_encoders))
        lines.append(
            f"This setting can tell how the paper's methods compare with {encoders} and "
            f"{study.key.uses('train').total():,} training examples. It cannot confirm or refute "
            "the paper's own results, which come from other encoders and some 45,000 examples."
        )
    return lines


def _repeats(study: Study) -> str:
    test = study.key.splits["test"]
    text = f"{fmean(test.seen_in_training):.1%} of the test examples repeat a training sentence."
    if test.deduplicated:
        text += f" Of all test examples, {study.deduplication} drops "
        text += f"{1 - fmean(test.deduplicated):.1%}"
        text += _WHY_DROPPED if study.reads_sciad else "."
    return text


def _gaps(study: Study) -> list[Block]:
    texts = []
    if study.gaps.missing:
        texts.append(f"This report is incomplete. Missing: {study.gaps.describe_missing()}.")
    if runs := study.gaps.other_options:
        texts.append(f"Trained with other options than the profile has now: {', '.join(runs)}.")
    return [Paragraph(text, important=True) for text in texts]


def _reuse(study: Study) -> list[str]:
    reused = [note for stage, note in study.gaps.reused.items() if stage.startswith("train@")]
    commits = ", ".join(dict.fromkeys(short_commit(note.commit) for note in reused))
    curve = ", with those of the learning curve," if study.results.learning_curve else ""
    text = (
        f"The scores of {len(reused)} of the {len(study.records)} trained runs{curve} are reused "
        f"(commits: {commits}). Provenance lists them."
    )
    return [text] if reused else []
