"""The committed results are whole, and those of the committed parameters."""

from pathlib import Path

import pytest

from adbench.running.search import TRIES_FILE, Tries
from baselines.common.method_options import checked_options
from stages.common.opening import open_study
from stages.common.profile import Profile, profile_files
from tests.conftest import ROOT

PUBLISHED = {name: file for name, file in profile_files(ROOT).items() if name != "paper"}


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("file", PUBLISHED.values(), ids=PUBLISHED)
def test_every_run_has_scores_that_can_be_reused(file):
    study = open_study(profile := Profile(file))
    assert not study.gaps.missing and not study.gaps.other_options
    for run, record in study.records.items():
        method, options = profile.method_and_options(run)
        assert dict(checked_options(method, options)) == dict(
            checked_options(method, record.options)
        )


def test_the_laptop_profile_uses_each_methods_best_try():
    profile = Profile(Path("profiles/laptop/params.yaml"))
    tries = Tries.read(profile.reports / TRIES_FILE).tries
    by_f1 = sorted(tries, key=lambda tried: tried.validation.f1)
    best = {tried.method: tried.options["training"] for tried in by_f1}
    assert len(best) == 6
    for method, training in best.items():
        slower = training | {"learning_rate": pytest.approx(training["learning_rate"] / 5)}
        assert profile.method_and_options(f"{method}-minilm")[1]["training"] == slower
        if f"{method}-tiny" in profile.params["runs"]:
            assert profile.method_and_options(f"{method}-tiny")[1]["training"] == training
