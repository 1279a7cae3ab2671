"""Every method passes `adbench check`, and each check catches the fault that it is for."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import baselines
from adbench.starting.contract import Contract, quick_options
from baselines.common import discovery
from baselines.common.run import Run
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Example
from stages.parameters.profile import Profile
from tests.conftest import ROOT
from tests.support import warm
from tests.support.models import GPT2
from tests.support.servers import chat_server
from tests.support.workspace import PROGRAMS

SENSES = ("cable news network", "condensed nearest neighbour rule of thumb")


def failures(contract, leave_out=None):
    found = {}
    for title, check in contract.checks():
        if title == leave_out:
            continue
        try:
            check()
        except BenchmarkError as error:
            found[title] = str(error)
    return found


@pytest.mark.parametrize("name", discovery.method_names())
def test_every_method_keeps_the_contract(name, monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    # The server has torch imported, and another seed for hash() than this process.
    address, run = warm.server(PROGRAMS / "python")[0], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda x, **more: run(warm.forked(x, address), **more))
    with chat_server() as url:
        options = quick_options(name, Profile(Path("params.yaml")))
        if name == "chat_endpoint":
            options = {"model": "any", "base_url": url, "cache": str(tmp_path)}
        if name == "language_ranker":
            options |= {"model": GPT2, "fit_examples": 4}
        assert not failures(Contract(name, options))


@pytest.fixture
def write_method(tmp_path, monkeypatch):
    """Writes `baselines/trial.py`, in a folder of the test's own."""
    monkeypatch.setattr(baselines, "__path__", [*baselines.__path__, str(tmp_path)])
    yield (tmp_path / "trial.py").write_text
    sys.modules.pop("baselines.trial", None)


def method(score="len(sense)", fit="pass", more=""):
    return (
        "import random\n"
        "class Trial:\n"
        f"    def fit(self, train, validation): {fit}\n"
        "    def score(self, examples):\n"
        f"        return [[{score} for sense in e.candidates] for e in examples]\n"
        f"    {more}\n"
    )


@pytest.mark.parametrize(
    ("source", "title"),
    [
        (
            method("self.drawn", "self.drawn = random.random()"),
            "the same scores from the same seed",
        ),
        (method("e.candidates.index(sense)"), "no dependence on candidate order"),
        (method("1 / (sense != 'quiet zero exit')"), "unseen acronyms and senses"),
        (
            method("len(e.candidates)", more="scores_candidates_independently = True"),
            "candidates are scored independently",
        ),
        (method("self.f(sense)", "self.f = lambda sense: 1"), "save and load"),
    ],
)
def test_each_check_fails_alone(source, title, write_method):
    write_method(source)
    # Another process would not find the trial method; tests/cli covers that check.
    assert list(failures(Contract("trial", {}), "the same scores in another process")) == [title]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (method("float('nan')"), r": expected \d finite scores for example demo-"),
        (method("sense"), r": expected \d finite scores"),
        (method("1 / 0"), ", line 5: score failed with ZeroDivisionError"),
        ("\ndef broken(:", ", line 2: import failed with SyntaxError"),
        ("import not_installed", ", line 1: import failed .*'not_installed'"),
        ("class Trial: pass", ": expected one public class with `fit` and `score`"),
    ],
)
def test_a_broken_method_is_named_with_its_file_and_the_cause(source, message, write_method, train):
    write_method(source)
    with pytest.raises(BenchmarkError, match=rf"^baselines/trial\.py{message}"):
        Run("trial", {}, seed=0).score(train.examples)


def test_options_may_be_tuples_sets_and_paths(write_method, tmp_path):
    arguments = "n: tuple[int, int], file: Path, words: frozenset[str] = frozenset('cab')"
    constructor = f"def __init__(self, {arguments}): self.given = [n, file, words]"
    write_method("from pathlib import Path\n" + method(more=constructor))
    run = Run("trial", {"n": [1, 2], "file": "a/b.txt"}, seed=0)
    assert run.options == {"n": [1, 2], "file": "a/b.txt", "words": ["a", "b", "c"]}
    run.save(tmp_path / "model")
    assert Run.load(tmp_path / "model").method.given == [(1, 2), Path("a/b.txt"), set("abc")]
    with pytest.raises(BenchmarkError, match=r"n\.0: expected a valid integer, got '1'"):
        Run("trial", {"n": ["1", 2], "file": "a"}, seed=0)


@pytest.mark.parametrize(
    "value", ["self", "lambda: 1", "__import__('logging').getLogger()", "[open(__file__)]"]
)
def test_an_attribute_that_cannot_be_saved_is_named(value, write_method, train, tmp_path):
    write_method(method(fit=f"self.fine = 1; self.odd = {value}"))
    (run := Run("trial", {}, seed=0)).fit(train, train)
    with pytest.raises(BenchmarkError, match=r"cannot save self\.odd, .* write `save\(folder\)`"):
        run.save(tmp_path / "model")


def test_a_method_cannot_profit_from_the_dictionarys_order(write_method, train):
    write_method(method("-e.candidates.index(sense)"))
    rows = Run("trial", {}, seed=0).score(train.examples)
    assert sum(row[0] == 0 for row in rows) < 0.55 * len(rows)


def test_a_decoder_only_language_model_prefers_the_sense_that_fits():
    example = Example("1", "The CNN (cable news network) aired it.", (4, 7), SENSES)
    run = Run("generative", {"model": {"model": "distilbert/distilgpt2"}, "training": {}}, seed=0)
    (scores,) = run.score([example])
    assert scores[0] > scores[1]
    assert run.score([replace(example, candidates=SENSES[:1])])[0] == pytest.approx(
        scores[:1], 1e-4
    )


def test_a_method_that_sorts_its_input_in_place_is_stopped(write_method, train):
    source = method().replace("return", "examples.sort(key=lambda e: e.text); return")
    write_method(source)
    with pytest.raises(BenchmarkError, match="score reordered the list of examples"):
        Run("trial", {}, seed=0).score(train.examples)
