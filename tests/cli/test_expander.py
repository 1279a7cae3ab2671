import doctest
from itertools import repeat

import pytest

import adbench
from adbench import BenchmarkError, Expander
from baselines.common.run import Run
from tests.conftest import ROOT

MODELS = ROOT / "tests/fixtures/version1/models"


def test_the_example_in_the_package_docstring():
    assert doctest.testmod(adbench) == (0, 3)


def test_a_saved_model_brings_its_dictionary_and_ranks_all_senses():
    (found,) = Expander(MODELS / "tfidf_svm").expand("Two RFs: the antenna receives signals.")
    assert (found.text, found.span, found.acronym) == ("RFs", (4, 7), "RF")
    scores = [found.score, *(other.score for other in found.alternatives)]
    assert len(scores) == 3 and scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("name", ["tfidf_svm", "sentence_combination-micro"])
def test_a_dictionary_that_the_model_never_saw(name):
    (found,) = Expander(MODELS / name, {"QZ": ["one", "two"]}).expand("RF and QZ")
    assert {found.expansion, found.alternatives[0].expansion} == {"one", "two"}


def test_an_endless_text_streams():
    stream = Expander(MODELS / "most_frequent").stream(repeat("An RF.\n"))
    assert [next(stream).span for _ in range(600)][-1] == (599 * 7 + 3, 599 * 7 + 5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"model": "no-such-run"}, "neither a folder with a model.json nor a run"),
        ({"dictionary": {"RF": []}}, "under 'RF': the sense is missing"),
        ({"dictionary": "absent.json"}, "absent.json: No such file"),
    ],
)
def test_what_cannot_be_loaded(arguments, message):
    with pytest.raises(BenchmarkError, match=message):
        Expander(**arguments)


def test_a_definition_in_the_text_wins_and_says_so():
    expander = Expander(MODELS / "most_frequent")
    first, *later = expander.expand("An RF. The river ferry (RF) left. Two R.F.s? No, RFs.")
    assert (first.source, first.expansion) == ("model", "radio frequency")
    assert {(each.source, each.expansion) for each in later} == {("text", "river ferry")}
    assert expander.expand("An RF.") == [first]  # the next text starts afresh


def test_what_has_one_sense_or_a_definition_is_not_scored(monkeypatch):
    expander, scored = Expander(MODELS / "most_frequent", {"A1": ["one"], "RF": ["x", "y"]}), []
    monkeypatch.setattr(
        Run, "score", lambda _, given: scored.extend(given) or [[1, 2]] * len(given)
    )
    found = expander.expand("A1 and RF. The river ferry (RF) left.")
    assert [example.text for example in scored] == ["A1 and RF."]
    assert [(x.expansion, x.score) for x in found] == [("one", 0), ("y", 2), ("river ferry", 0)]


def test_the_default_model_says_what_it_will_download(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert Expander(dictionary={"A1": ["one"]}).expand("A1")[0].expansion == "one"
    assert "730 MB" in capsys.readouterr().err and not list(tmp_path.iterdir())
