"""The one rule for whether a stored score counts."""

import json

import pytest

from benchmark.core.recipe import ABSENT, PREDICTIONS, Recipe
from benchmark.core.standing import Identity, standing
from stages.common import imports
from stages.common.recipes import imported_by
from stages.common.shipped import RECIPES_FILE, behaviour_version, own_code, with_identity
from tests.support.behaviour import recorded
from tests.support.shipped import recipes_now, shipped, shipped_now

MADE = Recipe(
    method="m",
    options={"k": 1, "training": {"epochs": 4}},
    seeds=[1, 2],
    code={"baselines.m": "a"},
    files={"words.txt": "a"},
    libraries={"torch": "2.13.0"},
    behaviour=1,
)


def judged(changes, stored=MADE, stored_data=None, wanted_data=None):
    wanted = Identity(MADE.model_copy(update=changes), wanted_data or {0: "h"})
    return standing(Identity(stored, stored_data or {0: "h"}), wanted)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"libraries": {"torch": "3"}},
        {"seeds": [1]},
        {"seeds": [7], "takes_seed": False},
        {"options": MADE.options | {"new": 0}, "at_default": ["new"]},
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
        ({"options": MADE.options | {"k": 2}, "at_default": ["k"]}, "k"),
        ({"seeds": [2, 1]}, "seeds"),
        ({"seeds": [1, 2, 3]}, "seeds"),
        ({"train_share": 0.5}, "train_share"),
        ({"code": {}}, "baselines.m"),
        ({"code": MADE.code | {"baselines.common.words": "b"}}, "baselines.common.words"),
        ({"files": {"words.txt": "b"}}, "words.txt"),
        ({"behaviour": 2}, "the behaviour of adbench's code"),
    ],
)
def test_what_makes_it_stale_is_named(changes, named):
    assert judged(changes) == ("stale", f"changed since it was trained: {named}")


def test_other_data_a_fault_and_no_scores():
    assert (
        judged({}, wanted_data={0: "other"}).state == judged({"fault": "broken"}).state == "stale"
    )
    assert standing(None, Identity(MADE, {})).state == "missing"


@pytest.mark.parametrize(
    ("stored", "wanted", "state"),
    [
        (True, False, "current"),
        (False, True, "stale"),
        (None, True, "current"),
        (None, False, "stale"),
    ],
)
def test_the_widest_dictionary_stands_for_the_others_only_if_scores_nest(stored, wanted, state):
    made = MADE.model_copy(update={"nested": stored})
    assert judged({"nested": wanted}, made, {10: "h"}, {5: "g", 10: "h"}).state == state


def test_a_recipe_of_the_last_release_keeps_only_the_code_that_it_did_not_ship():
    code = {"baselines.bm25": "5337c79ecf03b0cc", "baselines.common.words": "edited"}
    found = with_identity(Recipe(method="bm25", code=code))
    assert (found.code, found.behaviour) == ({"baselines.common.words": "edited"}, 1)


def test_the_list_of_shipped_code_is_true():
    advice = "If the test of unchanged behaviour passes, run `python -m tests.support.shipped`."
    assert shipped_now(shipped(), recorded()) == shipped(), advice
    listed, now = json.loads(RECIPES_FILE.read_bytes()), recipes_now()
    assert listed and all(now.get(key, recipe) == recipe for key, recipe in listed.items()), advice


def test_a_behaviour_version_moves_only_when_a_recorded_case_changes():
    def version(cases):
        return shipped_now(shipped(), {"bm25": cases})["methods"]["bm25"]["version"]

    cases, other = recorded()["bm25"], {"options": {"b": 0}, "scores": [1]}
    assert version([*cases, other]) == behaviour_version("bm25") == version([other]) - 1


def test_our_code_stays_ours_under_a_python_that_unparses_it_otherwise(monkeypatch):
    monkeypatch.setattr(imports.ast, "unparse", imports.ast.dump)
    monkeypatch.setattr(imports, "_parse", imports._parse.__wrapped__)
    code = imported_by("bm25", imports.ImportScanner()).code
    assert "baselines.bm25" in code and not own_code(code)


def test_only_the_same_absent_file_of_predictions_keeps_its_score():
    stored = Recipe(method=PREDICTIONS, files={"v1.json": "hash"})
    assert not stored.differences(Recipe(method=PREDICTIONS, files={"v1.json": ABSENT}))
    assert stored.differences(Recipe(method=PREDICTIONS, files={"v2.json": ABSENT}))
