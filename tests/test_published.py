"""The committed results are whole, and those of the committed parameters."""

import re
import subprocess
from pathlib import Path
from statistics import stdev

import pytest

from baselines.common.discovery import checked_options
from baselines.common.options import Training
from benchmark.analysis.published import published
from benchmark.analysis.results import RESULTS_FILE, Results
from benchmark.core.run_files import record_in
from stages.identity.inventory import Inventory
from stages.identity.recipes import options_of
from stages.identity.tries import TRIES_FILE, Tries
from stages.opening import Opened
from stages.parameters.entries import profile_files
from stages.parameters.profile import Profile, RunStage
from tests.conftest import ROOT

PUBLISHED = {
    name: file
    for name, file in profile_files(ROOT).items()
    if (ROOT / "reports" / name / RESULTS_FILE).exists()
}


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("file", PUBLISHED.values(), ids=PUBLISHED)
def test_every_run_has_scores_that_can_be_reused(file):
    opened = Opened(profile := Profile(file))
    assert not opened.inventory.missing
    assert Results.read_if_of(profile.reports / RESULTS_FILE, opened.inventory.basis)
    for run, record in opened.study.records.items():
        method, options = profile.runs[run].method, options_of(profile, run)
        assert dict(checked_options(method, options)) == dict(
            checked_options(method, record.options)
        )


def training_of(profile, run):
    return Training(**profile.runs[run].training).model_dump()


def test_the_laptop_profile_uses_each_methods_best_try():
    profile = Profile(Path("profiles/laptop/params.yaml"))
    tries = Tries.read(profile.reports / TRIES_FILE).tries
    by_f1 = sorted(tries, key=lambda tried: tried.validation.f1)
    best = {tried.method: Training(**tried.options["training"]).model_dump() for tried in by_f1}
    assert len(best) == 6
    for method, training in best.items():
        slower = training | {"learning_rate": pytest.approx(training["learning_rate"] / 5)}
        assert training_of(profile, f"{method}-minilm") == slower
        if f"{method}-tiny" in profile.runs:
            assert training_of(profile, f"{method}-tiny") == training


@pytest.mark.parametrize("change", [{"dictionary": "another"}, {"test": "another"}])
def test_a_system_is_quoted_only_beside_the_test_file_and_dictionary_that_it_had(change):
    checksums = Opened(Profile(PUBLISHED["sdu22-french"])).key.checksums
    assert "ADBCMM" in [system.name for system in published().systems_on(checksums)]
    assert not published().systems_on(checksums | change)


def test_every_link_of_the_committed_reports_leads_to_a_committed_file():
    listed = subprocess.run(
        ["git", "ls-files", "reports"], capture_output=True, text=True, check=False
    )
    if not (files := {ROOT / name for name in listed.stdout.splitlines()}):
        pytest.skip("needs git's list of files")
    pages = [file for file in files if file.name in ("index.html", "README.md")]
    assert len(pages) == 2 * len(PUBLISHED) + 2
    for page in pages:
        text = page.read_text()
        for address in re.findall(r'(?:href="|\]\()(?!data:)([^")]+)', text):
            path, _, anchor = address.partition("#")
            assert not path or (page.parent / path).resolve() in files, (page, address)
            assert not anchor or f'id="{anchor}"' in text, (page, address)


def test_a_fusions_provenance_is_that_of_its_parts():
    report = Path("reports/laptop/README.md").read_text().partition("Where the scores come from")[2]
    row = next(line for line in report.splitlines() if line.startswith("| contextad-minilm |"))
    study = Opened(Profile(PUBLISHED["laptop"])).study
    parts = [study.records[name] for name in study.store.fusions["contextad-minilm"]]
    assert parts[0].commit != parts[1].commit
    assert all(part.commit[:10] in row and part.hardware in row for part in parts)


@pytest.mark.parametrize(
    ("name", "measured_in"),
    [(name, "laptop") for name in ("laptop", "paper-small", "paper")]
    + [(name, "abstracts") for name in ("abstracts", "abstracts-bert", "sciad-transfer")],
)
def test_the_allowed_spread_of_seeds_is_the_widest_that_was_measured(name, measured_in):
    runs = Results.read(Path("reports", measured_in, RESULTS_FILE)).ranked.values()
    widest = max(stdev(run.f1_by_seed) for run in runs if len(run.f1_by_seed) > 1)
    allowed = Profile(profile_files(ROOT)[name]).params.evaluation.seed_spread
    assert allowed == round(widest, 1)


def test_a_transfer_is_of_the_very_model_whose_own_scores_are_published():
    """A recipe cannot tell two trainings apart, but their times do."""
    profiles = list(map(Profile, PUBLISHED.values()))
    lent = [(x, run) for x in profiles for run, plan in x.runs.items() if plan.trained_in]
    assert lent
    for profile, run in lent:
        here, there = (
            record_in(each.results_folder(RunStage("train", run))).fits[0].cost.train_seconds
            for each in (profile, profile.other(profile.runs[run].trained_in))
        )
        assert here == there, (profile.name, run)


def test_no_report_calls_a_claim_about_the_methods_contradicted():
    for name in PUBLISHED.keys() - {"paper"}:
        claims = Results.read(Path("reports", name, RESULTS_FILE)).claims
        verdicts = {each.verdict for claim in claims for each in (claim, *claim.findings)}
        assert "contradicted" not in verdicts and (
            verdicts or name.startswith(("gladis", "sdu", "sciad-transfer"))
        )


@pytest.mark.parametrize("name", sorted(profile_files(ROOT).keys() - PUBLISHED.keys()))
def test_the_scores_of_an_unfinished_profile_are_current(name):
    standings = Inventory(Profile(profile_files(ROOT)[name])).standings
    assert not [str(stage) for stage, found in standings.items() if found.state == "stale"]
