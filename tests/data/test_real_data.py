"""Figures of the published data sets. These skip without ADBENCH_MIRROR."""

import numpy as np
import pytest

from baselines.common.run import Run
from benchmark.core.metrics import measure
from benchmark.core.prepared import with_candidates
from benchmark.data.audit import audit_files
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from benchmark.data.padding import added_senses, padded


def test_the_pairs_in_sciads_padded_dev_file(real_file):
    dictionary = read_dictionary(real_file("sciad", "diction.json"))
    rows = read_rows(real_file("sciad", "dev.json"), dictionary)
    added = added_senses(dictionary, [], (row.text for row in rows), 10, seed=13)
    dictionaries = [padded(dictionary, added, num) for num in (0, *range(3, 11))]
    pairs = [sum(len(set(senses[row.acronym])) for row in rows) for senses in dictionaries]
    assert pairs == [28_286, 30_464, 33_792, 37_974, 42_580, 47_388, 52_647, 58_160, 63_792]


def test_the_audit_of_sciads_dev_file(real_file):
    audit = audit_files(real_file("sciad", "dev.json"), real_file("sciad", "diction.json"), [])
    assert (audit.examples, audit.pairs, audit.dictionary_acronyms) == (6_189, 28_286, 732)
    order = audit.order
    assert (order.first_sense_is_gold, order.by_chance) == pytest.approx((56.0, 31.6), abs=0.05)
    assert order.gives_answer_away


@pytest.mark.parametrize(
    ("name", "f1"), [("scientific", 45.88), ("legal", 43.61), ("french", 48.97), ("spanish", 45.27)]
)
def test_word_overlap_gives_the_official_baselines_f1(name, f1, real_file):
    dictionary = read_dictionary(real_file("sdu22", f"{name}/diction.json"))
    test = with_candidates(read_rows(real_file("sdu22", f"{name}/dev.json")), dictionary)
    scores = Run("word_overlap", {}, seed=0).score(test.examples)
    predicted = [e.candidates[np.argmax(row)] for e, row in zip(test.examples, scores, strict=True)]
    assert round(measure(test.labels, predicted).f1, 2) == f1
