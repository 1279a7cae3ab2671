"""From stored scores to `Results`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple
from itertools import combinations

import numpy as np

from benchmark.analysis.answers import Answers
from benchmark.analysis.claims import judge_claims
from benchmark.analysis.cost import cost_of
from benchmark.analysis.data_claims import judge_data_claims
from benchmark.analysis.judge import Judge
from benchmark.analysis.results import Comparison, Measured, Results
from benchmark.analysis.slices import slices
from benchmark.analysis.statistics import LEVEL, Interval, holm, interval
from benchmark.core.metrics import Integers, Metrics, measure
from benchmark.core.prepared import UNPADDED

RANDOM_DRAWS = 50


def evaluate(judge: Judge) -> Results:
    runs = {run: _run_result(judge, run) for run in judge.runs}
    runs = dict(sorted(runs.items(), key=lambda item: (-item[1].metrics.f1, item[0])))
    pairs = list(combinations(runs, 2))
    # With too few resamples, no p-value could be small enough to survive the correction.
    resamples = max(judge.settings.resamples, round(2 * len(pairs) / LEVEL))
    p_values = [
        judge.sample.p_value(judge.predicted(a), judge.predicted(b), resamples) for a, b in pairs
    ]
    results = Results(
        runs=runs,
        references=_references(judge.test, judge.settings.seed),
        slice_sizes={name: int(part.sum()) for name, part in slices(judge.test).items()},
        resamples=resamples,
        comparisons=[
            Comparison(better=better, worse=worse, p_value=p_value)
            for (better, worse), p_value in zip(pairs, holm(p_values), strict=True)
        ],
    )
    claims = {"claims": judge_claims(judge, results)}
    return results.model_copy(update=claims | {"data_claims": judge_data_claims(judge.store.key)})


def _run_result(judge: Judge, run: str) -> Measured:
    store, test, predicted = judge.store, judge.test, judge.predicted(run)
    is_external = run in store.external
    seeds, nums = store.seeds_of(run), store.nums_of(run)
    fits = [] if is_external else [store.record(part).fits[0] for part in store.trained_parts(run)]

    def sweep(split: str = "test", retrained: bool = False) -> dict[int, Metrics]:
        gold = store.answers(split, UNPADDED).gold
        return {
            n: _measured(gold, judge.predicted(run, n, retrained=retrained, split=split))
            for n in nums
        }

    return Measured(
        metrics=_measured(test.gold, predicted),
        intervals={
            name: Interval(*np.clip(interval(replicates), 0, 100).tolist())
            for name, replicates in judge.sample.replicates(predicted).items()
        },
        f1_by_seed=[round(test.metrics(judge.scores(run, seed)).f1, 6) for seed in seeds],
        ties=test.ties(judge.scores(run, seeds[0])),
        slices={
            name: _measured(test.gold[part], predicted[part])
            for name, part in slices(test).items()
            if part.any()
        },
        expense=cost_of(fits) if fits else None,
        padded=sweep(),
        padded_validation=sweep("validation"),
        retrained=sweep(retrained=True) if store.is_retrained(run) else {},
        added_wins=_added_wins(judge, run, nums[-1]) if nums else {},
    )


def _measured(gold: Integers, predicted: Integers) -> Metrics:
    return _mean([measure(gold.tolist(), predicted.tolist())])


def _mean(metrics: Sequence[Metrics]) -> Metrics:
    """Rounded, so that the stored digits do not depend on the order of a sum."""
    return Metrics(*np.mean([astuple(each) for each in metrics], axis=0).round(6).tolist())


def _references(test: Answers, seed: int) -> dict[str, Metrics]:
    chance = np.random.RandomState(seed)
    draws = [test.metrics(chance.random_sample(len(test.senses))) for _ in range(RANDOM_DRAWS)]
    references = {"oracle": _measured(test.gold, test.gold)}
    if test.key.uncased_answer != test.key.gold:
        references["oracle, blind to case"] = _measured(
            test.gold, np.array(test.key.uncased_answer)
        )
    return references | {"random": _mean(draws)}


def _added_wins(judge: Judge, run: str, num: int) -> dict[str, float]:
    acronyms = [judge.store.key.acronyms[name] for name in judge.test.key.acronyms]
    places = judge.places(run, num)
    wins = Counter(
        acronym.added_sources[place - acronym.own]
        for acronym, place in zip(acronyms, places.tolist(), strict=True)
        if place >= acronym.own
    )
    return {source: round(100 * count / len(acronyms), 6) for source, count in sorted(wins.items())}
