"""From stored scores to `Results`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import partial
from itertools import combinations
from statistics import fmean

import numpy as np
from tqdm import tqdm

from benchmark.analysis.answers import BY_TRAINING_COUNT, Answers
from benchmark.analysis.claims import judge_claims
from benchmark.analysis.doubts import doubts_about
from benchmark.analysis.judge import Judge
from benchmark.analysis.learning_curve import learning_curve
from benchmark.analysis.published import judge_data_claims
from benchmark.analysis.results import Comparison, CostSummary, Measured, Results
from benchmark.analysis.run_names import FUSED, THREE_METHODS, is_fused
from benchmark.analysis.statistics import Interval, holm, interval
from benchmark.core.metrics import Integers, Metrics, mean_metrics
from benchmark.core.run_files import Borrowed, Fit

RANDOM_DRAWS = 50
SUSPECT_SHARE = 0.99
"""A run that reaches this share of the oracle's accuracy may have read the labels."""
_progress = partial(tqdm, delay=2, mininterval=2, leave=False)
_SHORTEST_SECONDS = 1e-4


def evaluate(judge: Judge) -> Results:
    runs = {run: _measured(judge, run) for run in _progress(judge.runs, "judging runs")}
    runs = dict(sorted(runs.items(), key=lambda item: (-item[1].metrics.f1, item[0])))
    references, meanings = _references(judge), judge.meanings("test")
    results = Results(
        runs=runs,
        references={name: judge.measure(rows) for name, rows in references.items()},
        slice_sizes={name: int(part.sum()) for name, part in judge.slices.items()},
        resamples=judge.settings.resamples,
        comparisons=[],
        data_claims=judge_data_claims(judge.store.key),
        learning_curve=learning_curve(judge),
        references_by_meaning={
            name: meanings.metrics(rows) for name, rows in references.items() if meanings
        },
        twin_share=meanings.twin_share if meanings else None,
        against_parents={
            run: judge.difference(run, parent)
            for run, parent in judge.store.variants.items()
            if parent in runs
        },
        seed_spread=judge.settings.seed_spread,
    )
    ceiling = SUSPECT_SHARE * results.references["oracle"].accuracy
    derived = {
        "comparisons": _comparisons(judge, list(results.ranked)),
        "claims": judge_claims(judge, results),
        "suspects": [name for name, run in runs.items() if run.metrics.accuracy >= ceiling],
    }
    return results.model_copy(update=derived)


def _comparisons(judge: Judge, ranked: Sequence[str]) -> list[Comparison]:
    pairs = list(combinations(ranked, 2))
    found = [judge.contrast(*pair) for pair in _progress(pairs, "judging pairs")]
    return [
        Comparison(better=a, worse=b, p_value=p, contrast=x.model_copy(update={"corrected_p": p}))
        for (a, b), x, p in zip(pairs, found, holm([each.p for each in found]), strict=True)
    ]


def _measured(judge: Judge, run: str) -> Measured:
    store, test, answers = judge.store, judge.test, judge.by_seed(run)
    is_trained, nums = run not in store.external, store.nums_of(run)
    records = [store.record(part) for part in store.trained_parts(run) if is_trained]
    is_validated = is_trained and bool(store.key.uses("validation"))
    retrained_nums = nums if store.is_retrained(run) else []
    # Only the paper's figures draw intervals over Num, and each takes a while.
    is_drawn = run.partition("-")[0] in THREE_METHODS and store.share_of(run) == 1
    is_drawn |= run in store.featured

    def by_meaning(split: str) -> Metrics | None:
        meanings = judge.meanings(split)
        return meanings.metrics(judge.by_seed(run, split)) if meanings else None

    def by_slice(predicted: Integers, names: Iterable[str]) -> dict[str, Metrics]:
        parts = {name: part for name in names if (part := judge.slices[name]).any()}
        return {n: mean_metrics(test.gold[part], predicted[..., part]) for n, part in parts.items()}

    padded = {num: judge.predicted(run, num) for num in nums}
    retrained = {num: judge.predicted(run, num, retrained=True) for num in retrained_nums}
    weights = judge.fusion.sentence_weights if is_fused(run) and is_drawn else []
    return Measured(
        method=records[0].method if run in store.trained else FUSED if is_fused(run) else run,
        train_share=store.share_of(run),
        metrics=judge.measure(answers),
        intervals=_intervals(judge, answers),
        f1_by_seed=[judge.measure(row).f1 for row in answers],
        ties=test.ties(judge.scores(run, store.seeds_of(run)[0])),
        slices=by_slice(answers, judge.slices),
        expense=cost_of([record.fits[0] for record in records]) if records else None,
        validation=judge.validation(run) if is_validated else None,
        by_meaning=by_meaning("test"),
        validation_by_meaning=by_meaning("validation") if is_validated else None,
        padded={num: judge.measure(chosen) for num, chosen in padded.items()},
        padded_validation={
            num: judge.measure(judge.predicted(run, num, "validation"), "validation")
            for num in nums
            if is_validated
        },
        retrained={num: judge.measure(chosen) for num, chosen in retrained.items()},
        padded_intervals={n: _intervals(judge, chosen) for n, chosen in padded.items() if is_drawn},
        retrained_intervals={n: _intervals(judge, chosen) for n, chosen in retrained.items()},
        f1_by_weight=[interval(judge.replicates(judge.by_seed(run, weight=x))) for x in weights],
        added_wins=_added_wins(judge, run, nums[-1]) if nums else {},
        doubts=doubts_about(judge, run),
        variant_of=store.variants.get(run, ""),
        part_seeds=[len(store.seeds_of(part)) for part in store.fusions.get(run, [])],
        padded_slices={n: by_slice(padded[n], BY_TRAINING_COUNT) for n in nums[:1] + nums[-1:]},
        masked={num: judge.measure(judge.masked(run, num)) for num in retrained_nums},
        models=list(dict.fromkeys(x["model"] for record in records for x in record.models)),
        borrowed=_borrowed([record.borrowed for record in records]),
        lost_by_shortlist=_lost_by_shortlist(judge, run) if run in store.trained else None,
    )


def _borrowed(parts: Sequence[Borrowed | None]) -> Borrowed | None:
    """What a fusion's parts took from others. It was trained elsewhere only if they all were."""
    first = next(filter(None, parts), None)
    homes = {part.trained_in if part else None for part in parts}
    return first.model_copy(update={"trained_in": None}) if first and len(homes) > 1 else first


def _lost_by_shortlist(judge: Judge, run: str) -> float | None:
    if not (size := judge.store.record(run).fits[0].details.shortlist):
        return None
    test, scores = judge.test, judge.scores(run, judge.store.seeds_of(run)[0])
    rows = zip(*(np.split(x, test.starts[1:]) for x in (scores, test.senses)), strict=True)
    lost = (senses[np.argsort(-row)[size:]] for row, senses in rows)
    return round(100 * fmean(map(np.isin, test.gold, lost)), 6)


def _intervals(judge: Judge, predicted: Integers) -> dict[str, Interval]:
    found = {x.name: interval(judge.replicates(predicted, x.name)) for x in fields(Metrics)}
    return {name: Interval(*np.clip(ends, 0, 100).tolist()) for name, ends in found.items()}


def _references(judge: Judge) -> dict[str, Integers]:
    """The answers of the oracles and of chance. Those that draw lots have a row for each draw."""
    test: Answers = judge.test
    chance = np.random.RandomState(judge.settings.seed)
    lots = [chance.random_sample(len(test.senses)) for _ in range(RANDOM_DRAWS)]
    references = {"oracle": test.predict(1.0 * (test.senses == np.repeat(test.gold, test.sizes)))}
    if np.array_equal(references["oracle"], test.gold) and test.key.uncased_answer != test.key.gold:
        references["oracle, blind to case"] = np.array(test.key.uncased_answer)
    if (meanings := judge.meanings("test")) and meanings.twin_share:
        is_meant = meanings.means_gold(test)
        references["oracle, by meaning"] = np.array([test.predict(is_meant + x) for x in lots])
    return references | {"random": np.array([test.predict(draw) for draw in lots])}


def _added_wins(judge: Judge, run: str, num: int) -> dict[str, float]:
    acronyms = [judge.store.key.acronyms[name] for name in judge.test.key.acronyms]
    places = judge.places(run, num)
    wins = Counter(
        acronym.added_sources[place - acronym.own]
        for acronym, place in zip(acronyms, places.tolist(), strict=True)
        if place >= acronym.own
    )
    return {source: round(100 * count / len(acronyms), 6) for source, count in sorted(wins.items())}


def cost_of(fits: Sequence[Fit]) -> CostSummary:
    """The cost of one trained model, or the sum for a fusion's parts."""

    def total(name: str) -> int | None:
        counts = [count for fit in fits if (count := getattr(fit.details, name)) is not None]
        return sum(counts) if counts else None

    costs = [fit.cost for fit in fits]
    truncated = [fit.details.truncated for fit in fits if fit.details.truncated is not None]
    scoring = sum(_busy(fit, fit.cost.score_seconds, fit.cost.score_cpu_seconds) for fit in fits)
    training = sum(_busy(fit, fit.cost.train_seconds, fit.cost.train_cpu_seconds) for fit in fits)
    return CostSummary(
        train_seconds=round(training, 4),
        cpu_seconds=round(sum(c.train_cpu_seconds + c.score_cpu_seconds for c in costs), 4),
        examples_per_second=round(costs[0].scored_examples / max(scoring, _SHORTEST_SECONDS), 2),
        peak_memory_mb=max(cost.peak_memory_mb for cost in costs),
        parameters=total("parameters"),
        truncated=max(truncated, default=None),
        tokens=total("tokens"),
        invalid_answers=total("invalid_answers"),
        unanswered=total("unanswered"),
    )


def _busy(fit: Fit, wall_seconds: float, cpu_seconds: float) -> float:
    """The time that a run needed. For a network on a CPU, time spent waiting is left out."""
    return min(wall_seconds, cpu_seconds) if fit.details.device == "cpu" else wall_seconds
