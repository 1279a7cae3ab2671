import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmark.data.padding import AddedSense, added_senses, padded
from benchmark.data.senses import fits, variant_key

TEXTS = ["rapid river flows past forest fields under radio frames"]
SENSES = st.lists(
    st.sampled_from(["rapid forest", "Radio Frame", "river-flows", "x"]),
    min_size=1,
    max_size=4,
    unique=True,
)


@given(
    st.dictionaries(st.sampled_from(["RF", "RFs", "3D", "Q", "&", "ÉF"]), SENSES), st.integers(0, 9)
)
def test_padding_is_full_nested_seeded_and_adds_no_variant(dictionary, seed):
    added = added_senses(dictionary, [("RF", "Rapid Forests")], TEXTS, 8, seed)
    fewer = added_senses(dictionary, [("RF", "Rapid Forests")], TEXTS, 5, seed)
    assert padded(dictionary, added, 5) == padded(dictionary, fewer, 5)
    for acronym, own in dictionary.items():
        widest = padded(dictionary, added, 8)[acronym]
        assert len({variant_key(sense) for sense in widest}) == 8
        for num in range(2, 8):
            assert padded(dictionary, added, num)[acronym] == widest[: max(num, len(own))]
        assert widest[: len(own)] == own


def test_glossary_senses_come_first_unless_they_repeat_a_sense_or_miss_the_letters():
    offered = ["Random-Forests", "random forrest", "Big Antenna", "Range of Fire", "Raw File (old)"]
    glossary = [("RF", sense) for sense in offered]
    first, *rest = added_senses({"RF": ["random forest"]}, glossary, TEXTS, 5, seed=0)["RF"]
    assert first == AddedSense("range of fire", "glossary")
    assert [(new.source, fits(new.sense, "RF")) for new in rest] == [("composed", True)] * 3


@pytest.mark.parametrize(
    "variant", ["Case Study", "case studies", "case-study", "cases  study", "casé study"]
)
def test_what_counts_as_a_variant(variant):
    assert variant_key(variant) == variant_key("case study") != variant_key("case story")
