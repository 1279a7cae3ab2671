"""The answer first: what ran, on what, and who wins."""

from collections import Counter
from statistics import fmean

from benchmark.analysis.run_names import FUSED
from benchmark.core.prepared import SPLITS
from benchmark.report.model import Block, Bullets, Paragraph
from benchmark.report.sections.provenance import short_commit
from benchmark.report.study import Study


def blocks(study: Study) -> list[Block]:
    train, validation, test = (study.key.uses(split).total() for split in SPLITS)
    caveat = [Paragraph(study.settings.caveat, important=True)] if study.settings.caveat else []
    what_ran = (
        f"The {study.profile} profile compares {len(study.results.runs)} runs on "
        f"{study.settings.data}: {train:,} training, {validation:,} validation and {test:,} test "
        "examples."
    )
    return [
        *caveat,
        *_gaps(study),
        Paragraph(what_ran),
        Bullets(
            [_winner(study), *_contextad(study), _verdicts(study), _repeats(study), *_reuse(study)]
        ),
        Paragraph(
            "Scores are percentages. F1 is the shared task's official one, which forgives a wrong "
            "answer that is never a gold sense, so read accuracy beside it. Numbers are measured "
            "unless they are marked as quoted. This page is generated: do not edit it."
        ),
    ]


def _winner(study: Study) -> str:
    (name, best), *others = study.results.runs.items()
    f1 = best.intervals["f1"]
    text = (
        f"Best: {name}, with F1 {f1.value:.2f} (95% interval {f1.low:.1f} to {f1.high:.1f}) and "
        f"accuracy {best.metrics.accuracy:.2f}."
    )
    beaten = study.results.beats(name)
    close = [other for other, _ in others if other not in beaten]
    if close:
        return f"{text} It is not significantly better than {', '.join(close)}."
    return f"{text} It is significantly better than every other run." if others else text


def _contextad(study: Study) -> list[str]:
    ranked = list(study.results.runs)
    lines = []
    for choice in study.choices:
        name = f"{FUSED}-{choice.encoder}"
        metrics = study.results.runs[name].metrics
        lines.append(
            f"{name}, the paper's method, has F1 {metrics.f1:.2f} and accuracy "
            f"{metrics.accuracy:.2f}: place {ranked.index(name) + 1} of {len(ranked)}."
        )
    return lines


def _verdicts(study: Study) -> str:
    verdicts = Counter(claim.verdict for claim in study.results.claims)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    setting = "" if study.settings.paper_setting else ", in this setting"
    return f"The paper's {verdicts.total()} claims about its methods{setting}: {counts}."


def _repeats(study: Study) -> str:
    test = study.key.splits["test"]
    text = f"{fmean(test.seen_in_training):.1%} of the test examples repeat a training sentence."
    if test.deduplicated:
        text += (
            f" Primer's deduplication of SciAD drops {1 - fmean(test.deduplicated):.1%} of them, "
            "apparently as repeats of sentences in train.json, which the paper trains on."
        )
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
    text = (
        f"The scores of {len(reused)} of the {len(study.records)} trained runs are reused "
        f"(commits: {commits}). Provenance lists them."
    )
    return [text] if reused else []
