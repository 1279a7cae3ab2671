from dataclasses import replace

import pytest

from benchmark.core.examples import Example, Labelled
from benchmark.core.pairs import PAIR_KINDS, Pairs, pair_set, write_pair_set

REPEATED = Example("1", "a RFs b RF c d RF", (8, 10), ("random forest", "radio"))


def test_only_the_marked_acronym_is_replaced():
    others = Pairs.of(REPEATED, "sentence").others
    assert others == ("a RFs b random forest c d RF", "a RFs b radio c d RF")
    assert Pairs.of(REPEATED, "interpretation").others == REPEATED.candidates


def test_every_candidate_gets_the_same_window():
    cut = Pairs.of(REPEATED, "sentence").within(1)
    assert cut == Pairs("sentence", "b RF c", (2, 4), ("b random forest c", "b radio c"))


@pytest.mark.parametrize("kind", PAIR_KINDS)
def test_a_stored_pair_set_reads_back_with_one_right_pair_an_example(kind, train, tmp_path):
    write_pair_set(train, kind, tmp_path)
    stored = list(pair_set(replace(train, pair_folder=tmp_path), kind))
    assert stored == list(pair_set(train, kind))
    assert [sum(labels) for _, labels in stored] == [1] * len(train)


def test_shuffling_hides_the_dictionarys_order():
    examples = [replace(REPEATED, id=str(number)) for number in range(400)]
    firsts = [example.shuffled().candidates[0] for example in examples]
    assert 160 < firsts.count("radio") < 240
    assert replace(REPEATED, candidates=REPEATED.candidates[::-1]).shuffled() == REPEATED.shuffled()


def test_the_examples_decide_which_stored_pairs_are_used(train, tmp_path):
    write_pair_set(train, "sentence", tmp_path)
    first, second = train.examples[:2]
    changed = Labelled([second, replace(first, text=first.text + " More."), first], ["x"] * 3)
    for data in (train.take([4, 2, 2]), changed):
        stored = replace(data, pair_folder=tmp_path)
        assert list(pair_set(stored, "sentence")) == list(pair_set(data, "sentence"))


def test_a_larger_share_holds_a_smaller_one(train):
    quarter, half = ({example.id for example in train.share(s).examples} for s in (0.25, 0.5))
    assert quarter < half and (len(quarter), len(half)) == (12, 24) and train.share(1) == train
