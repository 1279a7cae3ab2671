from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmark.core.errors import BenchmarkError
from benchmark.core.prepared import Row
from benchmark.data.data_params import SplitSettings
from benchmark.data.holdout import make_splits

GROUP_OF = {
    "row": lambda row: row.id,
    "sentence": lambda row: row.text.lower().replace(" ", ""),
    "acronym": lambda row: row.acronym,
}


def rows_of(texts):
    return [Row(str(number), text, (0, 1), "x") for number, text in enumerate(texts)]


@given(
    st.lists(st.from_regex(r"[A-H][ab B]{0,2}", fullmatch=True)),
    st.sampled_from(list(GROUP_OF)),
    st.integers(0, 99),
)
def test_every_row_is_in_one_split_and_no_group_is_in_two(texts, together, seed):
    rows = rows_of([*texts, *"STUVWXYZ"])
    settings = SplitSettings(seed=seed, test_share=0.2, keep_together=together)
    splits = make_splits(rows, None, settings)
    assert all(splits.values())
    assert sorted(row for part in splits.values() for row in part) == sorted(rows)
    groups = [set(map(GROUP_OF[together], part)) for part in splits.values()]
    assert all(first.isdisjoint(second) for first, second in combinations(groups, 2))
    assert set(make_splits(rows[::-1], None, settings)["test"]) == set(splits["test"])


def test_the_papers_split_has_its_sizes_and_follows_the_seed():
    rows, test = rows_of(["A"] * 50_034), [Row("dev", "A", (0, 1), "x")]
    first, second = (
        make_splits(rows, test, SplitSettings(seed=s, keep_together="row")) for s in (1, 2)
    )
    assert [len(part) for part in first.values()] == [45_031, 5_003, 1]
    assert first["validation"] != second["validation"]


def test_ids_that_collide_with_the_test_files_are_prefixed():
    splits = make_splits(rows_of("AB"), rows_of("C"), SplitSettings(seed=0))
    assert sorted(row.id for part in splits.values() for row in part) == ["0", "train-0", "train-1"]


@pytest.mark.parametrize(
    ("share", "message"), [(None, "got none"), (0.2, "from 2 rows of one sentence")]
)
def test_a_split_that_cannot_be_made_says_why(share, message):
    with pytest.raises(BenchmarkError, match=message):
        make_splits(rows_of("AA"), None, SplitSettings(seed=0, test_share=share))
