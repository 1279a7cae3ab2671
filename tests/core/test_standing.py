"""The one rule for whether a stored score counts."""

import pytest

from benchmark.core.recipe import Recipe, standing
from stages.identity import shipped as hashing
from tests.support.behaviour import recorded
from tests.support.shipped import shipped, shipped_now

MADE = Recipe(
    method="m",
    options={"k": 1, "training": {"epochs": 4}},
    seeds=[1, 2],
    data={0: "h"},
    files={"baselines/m.py": "a", "words.txt": "a"},
    models={"bert@": "a"},
    libraries={"torch": "2.13.0"},
)


def judged(changes, made=MADE):
    return standing(made, made.model_copy(update=changes))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"libraries": {"torch": "3"}},
        {"seeds": [1]},
        {"seeds": [7], "takes_seed": False},
    ],
)
def test_what_keeps_a_score_current(changes):
    assert judged(changes) == ("current", "")


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"method": "n"}, "method"),
        ({"options": {"k": 1, "training": {"epochs": 3}}}, "training.epochs"),
        ({"options": MADE.options | {"new": None}}, "new"),
        ({"options": MADE.options | {"k": 2}}, "k"),
        ({"seeds": [2, 1]}, "seeds"),
        ({"seeds": [1, 2, 3]}, "seeds"),
        ({"train_share": 0.5}, "train_share"),
        ({"files": {"words.txt": "a"}}, "baselines/m.py"),
        ({"files": MADE.files | {"baselines/common/words.py": "b"}}, "baselines/common/words.py"),
        ({"files": MADE.files | {"words.txt": "b"}}, "words.txt"),
        ({"models": {"bert@": "b"}}, "bert@"),
        ({"behaviour": 2}, "the behaviour of adbench's code"),
    ],
)
def test_what_makes_it_stale_is_named(changes, named):
    assert judged(changes) == ("stale", f"changed since it was trained: {named}")


def test_other_data_or_a_fault_makes_it_stale():
    assert judged({"data": {0: "other"}}).state == judged({"fault": "broken"}).state == "stale"


@pytest.mark.parametrize(
    ("nested", "state"), [(True, "current"), (False, "stale"), (None, "stale")]
)
def test_the_widest_dictionary_stands_for_the_others_only_if_scores_nest(nested, state):
    made = MADE.model_copy(update={"nested": nested, "data": {10: "h"}})
    assert judged({"data": {5: "g", 10: "h"}}, made).state == state


def test_the_list_of_shipped_code_is_true():
    advice = "If the test of unchanged behaviour passes, run `python -m tests.support.shipped`."
    assert shipped_now(shipped(), recorded()) == shipped(), advice


def test_a_behaviour_version_moves_only_when_a_recorded_case_changes():
    def version(cases):
        return shipped_now(shipped(), {"bm25": cases})["methods"]["bm25"]["version"]

    cases, other = recorded()["bm25"], {"options": {"b": 0}, "scores": [1]}
    assert version([*cases, other]) == hashing.version_of("bm25") == version([other]) - 1


def test_our_code_stays_ours_under_a_python_that_unparses_it_otherwise(monkeypatch):
    monkeypatch.setattr(hashing, "tree_hash", lambda source: "another")
    assert hashing.hash_now("baselines/bm25.py") == hashing.SHIPPED
