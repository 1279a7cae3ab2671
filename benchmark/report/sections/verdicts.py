"""The verdicts on the paper's claims, and how they depend on the training that a run had."""

from benchmark.analysis.claims import NEGLIGIBLE_GAIN
from benchmark.analysis.published import published
from benchmark.analysis.results import CurvePoint, Finding
from benchmark.analysis.run_names import BASELINE, BINARY, FUSED, SENTENCE, THREE_METHODS
from benchmark.core.run_files import TrainingRecord
from benchmark.report.cells import NOTHING, Cell, RunName, count, number, seed_count, with_interval
from benchmark.report.drawing import band, legend_below, look, panels
from benchmark.report.model import Block, Figure, Paragraph, Table
from benchmark.report.names import METHOD_TITLES, spelled
from benchmark.report.report_params import ASSETS
from benchmark.report.study import Study

_WORDS = (
    "Outside the paper's own setting, a claim is never called contradicted. Its effect here has "
    'the "same direction" as the paper\'s, is "opposite", is "smaller than the paper\'s", or we '
    '"cannot tell". Each encoder has its own verdict, and the largest gives the claim\'s. A doubt '
    "about a run stands beside the verdict, and changes it in neither direction."
)
# The three methods come first, so that they have their colours of Figure 7.
_TITLES = {x: METHOD_TITLES[x] for x in (*THREE_METHODS, BINARY)} | {BASELINE: "Most frequent"}


def blocks(study: Study) -> list[Block]:
    if not study.tests_the_paper:
        return _learning_curve(study)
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
        *_learning_curve(study),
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
        "encoder that the paper did not use, its smallest positive lead is quoted; over Num, "
        "that of SciBERT. "
        f"Retraining gains nothing if its interval stays under {NEGLIGIBLE_GAIN:g} point. "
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


def _learning_curve(study: Study) -> list[Block]:
    curves: dict[str, list[CurvePoint]] = {}
    for point in study.results.learning_curve:
        curves.setdefault(spelled(point.encoder), []).append(point)
    if not curves:
        return []

    def row(point: CurvePoint) -> list[Cell]:
        runs = {m: study.results.runs[run] for m, run in point.runs.items()}
        f1 = [number(runs[method].metrics.f1) if method in runs else NOTHING for method in _TITLES]
        steps = study.records[point.runs[SENTENCE]].fits[0].details.steps
        changes = {"all examples": point.gap_change} | point.further_changes
        texts = (f"{spelled(x)}: {with_interval(by, '+.1f')}" for x, by in changes.items() if by)
        sizes = [count(study.examples_in(point.share)), count(steps), seed_count(runs[FUSED])]
        return [*sizes, *f1, with_interval(point.gap, "+.1f"), "; ".join(texts)]

    doubtful = sorted(x for x in study.results.only_on_curve if study.results.runs[x].doubts)
    table = Table(
        "F1 by training examples",
        ["Examples", "Steps", "Seeds", *_TITLES.values(), "Gap", "Its change with"],
        {encoder: list(map(row, points)) for encoder, points in curves.items()},
        "The gap is the sentence tower's F1 less the other tower's. The intervals are at 95%."
        + (f" In doubt: {', '.join(doubtful)}." if doubtful else ""),
        prose=True,
    )
    drawn = {name: [x for x in own if x.epochs == own[-1].epochs] for name, own in curves.items()}
    return [_curves(study, {name: own for name, own in drawn.items() if own[1:]} or curves), table]


def _curves(study: Study, curves: dict[str, list[CurvePoint]]) -> Figure:
    with panels(len(curves), 2, (7.4, 2.7 * len(curves) + 0.6)) as (drawing, axes):
        for (encoder, points), left, right in zip(
            curves.items(), axes[::2], axes[1::2], strict=True
        ):
            sizes = [study.examples_in(point.share) for point in points]
            for series, (method, title) in enumerate(_TITLES.items()):
                if all(method in point.runs for point in points):
                    f1 = [study.results.runs[point.runs[method]].metrics.f1 for point in points]
                    left.plot(sizes, f1, label=title, **look(series))
            band(right, sizes, [point.gap for point in points], series=6)
            right.axhline(0, color="grey", lw=1)
            for panel, title in ((left, "F1, %"), (right, "Sentence less interpretation, F1")):
                panel.set(title=encoder, xscale="log", xlabel="Training examples", ylabel=title)
                panel.set_xticks(sizes, [f"{size:,}" for size in sizes])
                panel.minorticks_off()
        legend_below(drawing, axes[0], 3)
    caption = "Each smaller training set lies within the next. The band is a 95% interval."
    return Figure("The learning curve", caption, f"{ASSETS}/learning-curve", drawing)
