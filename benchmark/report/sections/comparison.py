"""The leaderboard, and the verdicts on the paper's claims."""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean, stdev

from benchmark.analysis.claims import NEGLIGIBLE_GAIN
from benchmark.analysis.published import published
from benchmark.analysis.results import Claim, Measured
from benchmark.analysis.statistics import LEVEL, Interval
from benchmark.core.metrics import Metrics
from benchmark.report.model import NOTHING, Block, Cell, Number, Paragraph, Table, count, number
from benchmark.report.study import Study


def leaderboard(study: Study) -> list[Block]:
    results = study.results
    seeds = max(map(study.store.seeds_of, results.runs), key=len)
    places = {run: place for place, run in enumerate(results.runs, 1)}
    columns = ["No.", "Run", "F1", "F1, 95%", "Accuracy", "Accuracy, 95%", "Precision", "Recall"]
    columns += ["Per-class F1", "Beats"]
    columns += [f"Mean F1 of {len(seeds)} seeds", "Standard deviation"] if len(seeds) > 1 else []

    def row(name: str, metrics: Metrics, run: Measured | None = None) -> list[Cell]:
        cells = [
            count(places[name]) if run else NOTHING,
            name,
            number(metrics.f1),
            _interval(run.intervals["f1"]) if run else NOTHING,
            number(metrics.accuracy),
            _interval(run.intervals["accuracy"]) if run else NOTHING,
            *map(number, (metrics.precision, metrics.recall, metrics.class_f1)),
            _ranges([places[other] for other in results.beats(name)]) if run else NOTHING,
        ]
        if run and len(run.f1_by_seed) > 1:
            cells += [number(fmean(run.f1_by_seed)), number(stdev(run.f1_by_seed))]
        return cells + [NOTHING] * (len(columns) - len(cells))

    rows = [row(name, run.metrics, run) for name, run in results.runs.items()]
    scale = [row(name, metrics) for name, metrics in results.references.items()]
    note = (
        "Beats lists the rows whose F1 is significantly lower: a paired randomisation test with "
        f"{results.resamples:,} resamples that keeps copies of a sentence together, with Holm's "
        f"correction for {len(results.comparisons)} pairs, at {LEVEL}. Intervals are from the "
        f"jackknife over sentences. Both are for seed {seeds[0]}, without the noise of training."
    )
    groups = {"": rows, "For scale": scale}
    quoted = published().systems_on(study.key.checksums.get("test"))
    others = [[system.name, number(system.f1), system.source] for system in quoted]
    title, headings = "Published results on this test set", ["System", "F1 (quoted)", "Source"]
    return [
        Table("All runs on the test split", columns, groups, note, "leaderboard", sortable=True),
        *([Table(title, headings, {"": others}, prose=True)] if others else []),
    ]


def claims(study: Study) -> list[Block]:
    about_paper = study.settings.paper_setting
    scope = (
        f"These verdicts are about the {study.profile} profile's setting, not about the paper's, "
        "which has other data, encoders and training."
    )
    note = (
        "A claim is contradicted if it fails significantly for one encoder, and supported if it "
        "holds for all. Retraining gains nothing if the interval of its mean gain stays under "
        f"{NEGLIGIBLE_GAIN:g} point. p-values are corrected."
    )
    data_claims = [claim for claim in study.results.data_claims if claim.verdict != "not tested"]
    title = "Statements about SciAD (sections 5.1.3 and 6.1)"
    return [
        *([] if about_paper else [Paragraph(scope, important=True)]),
        _claim_table("Claims about the methods", study.results.claims, note),
        _claim_table(title, study.results.data_claims)
        if data_claims
        else Paragraph(f"{title}: not tested, because this profile does not read SciAD."),
    ]


def _claim_table(title: str, found: Sequence[Claim], note: str = "") -> Table:
    rows = [[claim.statement, claim.verdict, claim.evidence] for claim in found]
    return Table(title, ["The paper says", "Verdict", "Evidence"], {"": rows}, note, prose=True)


def _interval(interval: Interval) -> Cell:
    return Number(interval.low, f"{interval.low:.1f} to {interval.high:.1f}")


def _ranges(places: Sequence[int]) -> Cell:
    """`2, 4 to 9`. It sorts by how many places there are."""
    streaks = groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0])
    spans = [[place for _, place in streak] for _, streak in streaks]
    texts = [f"{s[0]} to {s[-1]}" if len(s) > 2 else ", ".join(map(str, s)) for s in spans]
    return Number(len(places), ", ".join(texts) or "none")
