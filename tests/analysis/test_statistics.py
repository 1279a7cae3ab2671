"""The statistics, held to exact enumeration and to simulation."""

from itertools import combinations, product

import numpy as np
import pytest

from benchmark.analysis.statistics import Estimate, Sample, holm, interval
from benchmark.core.metrics import measure

SENSES = 400
# As in SciAD: a few common senses, a long tail, and the tail is harder.
SHARES = 1 / np.arange(3, SENSES + 3)
SKILL = np.linspace(0.9, 0.55, SENSES)


def draw_test_set(chance, copies):
    """Gold senses and sentence numbers. Every third sentence stands `copies` times."""
    gold = chance.choice(SENSES, 300, p=SHARES / SHARES.sum())
    return gold, np.repeat(np.arange(300), np.where(np.arange(300) % 3, 1, copies))


def answer(chance, gold, handicap=0.0):
    return np.where(chance.random(len(gold)) < SKILL[gold] - handicap, gold, gold ^ 1)


@pytest.mark.parametrize("copies", [1, 6])
def test_intervals_cover_the_expected_score_95_times_in_100(copies):
    chance = np.random.default_rng(0)
    found = {"f1": [], "accuracy": [], "class_f1": [], "precision": [], "recall": []}
    for trial in range(400):
        gold, sentences = draw_test_set(chance, copies)
        replicates = Sample(gold[sentences], sentences, trial).replicates(
            answer(chance, gold)[sentences]
        )
        for name, intervals in found.items():
            intervals.append(interval(replicates[name]))
    for name, intervals in found.items():
        values, lows, highs = np.transpose(intervals)
        assert 0.92 <= np.mean((lows <= values.mean()) & (values.mean() <= highs)) <= 0.99, name


def test_a_bootstrap_interval_would_cover_too_seldom():
    """Why the intervals are the jackknife's."""
    chance, values, intervals = np.random.default_rng(0), [], []
    for _ in range(100):
        gold, _ = draw_test_set(chance, copies=1)
        predicted = answer(chance, gold)
        values.append(measure(gold.tolist(), predicted.tolist()).f1)
        draws = chance.integers(len(gold), size=(100, len(gold)))
        resampled = [measure(gold[d].tolist(), predicted[d].tolist()).f1 for d in draws]
        intervals.append(np.percentile(resampled, [2.5, 97.5]))
    assert np.mean([low <= np.mean(values) <= high for low, high in intervals]) < 0.9


@pytest.mark.parametrize(
    ("handicap", "grouped", "fewest", "most"),
    [(0, True, 0.02, 0.08), (0, False, 0.12, 1), (0.2, True, 0.8, 1)],
    ids=["equal systems", "equal systems, if copies were ignored", "a real difference"],
)
def test_how_often_the_paired_test_finds_a_difference(handicap, grouped, fewest, most):
    chance, found = np.random.default_rng(1), []
    for trial in range(900):
        gold, sentences = draw_test_set(chance, copies=6)
        sample = Sample(gold[sentences], sentences if grouped else np.arange(len(sentences)), trial)
        first, second = answer(chance, gold)[sentences], answer(chance, gold, handicap)[sentences]
        found.append(sample.swaps.p_value(first, second, 199)[0] <= 0.05)
    assert fewest <= np.mean(found) <= most


def test_holm_keeps_false_findings_among_many_equal_systems_rare():
    chance, raw, corrected = np.random.default_rng(2), [], []
    for trial in range(60):
        gold, sentences = draw_test_set(chance, copies=1)
        sample, systems = Sample(gold, sentences, trial), [answer(chance, gold) for _ in range(5)]
        p_values = [sample.swaps.p_value(*pair, 499)[0] for pair in combinations(systems, 2)]
        raw.append(min(p_values) < 0.05)
        corrected.append(min(holm(p_values)) < 0.05)
    assert np.mean(corrected) <= 0.1 < np.mean(raw)


def test_the_p_value_is_that_of_recomputing_the_official_f1_for_every_swap():
    gold = np.array([0, 0, 0, 1, 1, 2, 3, 3, 4, 5])
    first = np.array([0, 0, 0, 1, 9, 2, 3, 3, 4, 0])
    second = np.array([0, 1, 1, 0, 1, 9, 3, 2, 3, 0])
    sentences = np.array([0, 1, 1, 2, 3, 4, 5, 6, 7, 8])

    def gap(swaps):
        swapped = np.array(swaps, dtype=bool)[sentences]
        sides = np.where(swapped, second, first), np.where(swapped, first, second)
        return abs(measure(gold, sides[0]).f1 - measure(gold, sides[1]).f1)

    exact = np.mean([gap(swaps) >= gap([0] * 9) - 1e-9 for swaps in product([0, 1], repeat=9)])
    sample = Sample(gold, sentences, 0)
    assert sample.swaps.pair(first, second).resampled(50_000, 0) == pytest.approx(exact, abs=0.005)
    assert sample.swaps.p_value(first, first, 100) == (1, False)
    assert sample.replicates(second)["f1"][0] == pytest.approx(measure(gold, second).f1)


@pytest.mark.parametrize("copies", [1, 6])
@pytest.mark.parametrize("changed", [0.04, 0.2, 1])
def test_the_formula_gives_the_p_value_of_tossing_the_coins(copies, changed):
    """Within the error of the 10,000 tosses that it replaces. Wrong answers are gold elsewhere."""
    chance, errors = np.random.default_rng(4), []
    for trial in range(12):
        gold, sentences = draw_test_set(chance, copies)
        first = answer(chance, gold)
        second = np.where(chance.random(len(gold)) < changed, answer(chance, gold, 0.05), first)
        sample, pair = (
            Sample(gold[sentences], sentences, trial),
            (first[sentences], second[sentences]),
        )
        tossed = sample.swaps.pair(*pair).resampled(40_000, trial)
        error = np.sqrt(max(tossed * (1 - tossed), 1e-3) / 10_000)
        errors.append((sample.swaps.p_value(*pair, 10_000)[0] - tossed) / error)
    assert np.sqrt(np.mean(np.square(errors))) < 1.5 and np.abs(errors).max() < 3.5


def test_a_replicate_is_the_metric_without_one_sentence():
    chance = np.random.default_rng(5)
    gold, sentences = draw_test_set(chance, copies=3)
    gold, predicted = gold[sentences], answer(chance, gold)[sentences]
    without = [measure(gold[sentences != s], predicted[sentences != s]) for s in range(300)]
    for name, replicates in Sample(gold, sentences, 0).replicates(predicted).items():
        assert sorted(replicates[1:]) == pytest.approx(sorted(getattr(m, name) for m in without))


def test_holm_by_hand():
    assert holm([0.04, 0.01, 0.03, 0.9]) == [0.09, 0.04, 0.09, 0.9]
    assert holm([]) == []


@pytest.mark.parametrize("seed_noise", [0.01, 0.08], ids=["steady seeds", "unsteady seeds"])
def test_intervals_and_tests_over_three_seeds(seed_noise):
    """A seed shifts a system's skill. Examples are hard for all its seeds alike, or by chance."""
    chance, means, firsts, p_values = np.random.default_rng(3), [], [], []
    for trial in range(400):
        gold, sentences = draw_test_set(chance, copies=1)
        sample = Sample(gold, sentences, trial)

        def system(gold=gold, sample=sample):
            shared = chance.random(len(gold))
            luck = np.where(
                chance.random((3, len(gold))) < 0.2, chance.random((3, len(gold))), shared
            )
            right = luck < SKILL[gold] + chance.normal(0, seed_noise, (3, 1))
            return np.array(
                [sample.replicates(row)["f1"] for row in np.where(right, gold, gold ^ 1)]
            )

        first, second = system(), system()
        means.append(interval(first))
        firsts.append(interval(first[0]))
        p_values.append(Estimate.of(first, -second).p_value())

    def coverage(intervals):
        values, lows, highs = np.transpose(intervals)
        return np.mean((lows <= values.mean()) & (values.mean() <= highs))

    assert 0.92 <= coverage(means) <= 0.99 and 0.01 <= np.mean(np.array(p_values) < 0.05) <= 0.08
    assert (coverage(firsts) < 0.8) == (seed_noise > 0.05)  # one seed's interval leaves that out
