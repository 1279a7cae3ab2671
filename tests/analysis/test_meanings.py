import numpy as np
import pytest

from benchmark.analysis.answers import Answers, Meanings
from benchmark.core.prepared import Row
from benchmark.data.answer_key import make_answer_key
from benchmark.data.senses import are_twins

FACTS = {"data_hashes": {0: ""}, "origins": [], "checksums": {}}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Unión Europea", "union  europea.", True),
        ("neural net", "deep neural networks", True),
        ("organisation", "organization", True),
        ("random forest", "radio frequency", False),
        ("...", "forest", False),
    ],
)
def test_twins(first, second, expected):
    assert are_twins(first, second) == are_twins(second, first) == expected


def test_a_twin_of_a_twin_is_not_right():
    dictionary = {"U": ["University of Oxford", "University", "University of Manchester"]}
    splits = {"train": [], "validation": [], "test": [Row("1", "U", (0, 1), dictionary["U"][0])]}
    meanings = Meanings.of(make_answer_key(splits, dictionary, {"U": []}, None, **FACTS), "test")
    assert [meanings.metrics(np.array([sense])).accuracy for sense in range(3)] == [100, 100, 0]


def test_an_answer_counts_by_its_meaning_and_an_unlisted_label_is_always_wrong():
    dictionary = {"RF": ["random forest", "Random Forests", "radio frequency"]}
    labels = [*dictionary["RF"], "unlisted"]
    test = [Row(label, f"RF {label}", (0, 2), label) for label in labels]
    splits = {"train": [], "validation": [], "test": test}
    key = make_answer_key(splits, dictionary, {"RF": []}, None, **FACTS)
    meanings, answers = Meanings.of(key, "test"), Answers.of(key, "test", 0)
    scores = np.tile([0.0, 1.0, 0.0], 4)
    assert (answers.predict(scores) == answers.gold).mean() == 0.25
    assert meanings.metrics(answers.predict(scores)).accuracy == meanings.twin_share == 50
    assert meanings.means_gold(answers).reshape(4, 3).sum(axis=1).tolist() == [2, 2, 1, 0]
