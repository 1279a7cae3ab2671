import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, precision_score, recall_score

from benchmark.core.errors import BenchmarkError
from benchmark.core.metrics import measure

CASES = json.loads((Path(__file__).parents[1] / "fixtures/scorer-cases.json").read_text())
ANSWERS = st.lists(st.tuples(st.sampled_from("abcde"), st.sampled_from("abcdexy")), min_size=1)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_official_scorers_answers(case):
    expected = {name: case[name] for name in ("precision", "recall", "f1", "accuracy")}
    assert measure(case["gold"], case["predicted"]).official() == pytest.approx(expected, abs=1e-6)


@given(ANSWERS)
def test_each_average_is_scikit_learns_over_the_gold_senses(answers):
    gold, predicted = zip(*answers, strict=True)
    ours, macro = measure(gold, predicted), {"labels": sorted(set(gold)), "average": "macro"}
    precision = 100 * precision_score(gold, predicted, zero_division=1, **macro)
    recall = 100 * recall_score(gold, predicted, **macro)
    assert (ours.precision, ours.recall) == pytest.approx((precision, recall))
    assert ours.f1 * (precision + recall) == pytest.approx(2 * precision * recall)
    assert ours.class_f1 == pytest.approx(100 * f1_score(gold, predicted, **macro))


@given(ANSWERS, st.randoms())
def test_order_and_repetition_of_the_whole_set_change_nothing(answers, chance):
    doubled = chance.sample(2 * answers, 2 * len(answers))
    expected = measure(*zip(*answers, strict=True)).official()
    assert measure(*zip(*doubled, strict=True)).official() == pytest.approx(expected)


@pytest.mark.parametrize(("gold", "message"), [([], "at least one"), (["a"], "Expected 1")])
def test_missing_predictions_are_refused(gold, message):
    with pytest.raises(BenchmarkError, match=message):
        measure(gold, [])
