"""A training step on the abstracts, beside version 0.3."""

import os
import subprocess
import sys
from statistics import median

import pytest

from tests.conftest import ROOT
from tests.speed.test_waiting import RELEASED, checkout
from tests.support.models import TINY
from tests.support.workspace import Workspace

ENCODERS = {
    "tiny": (TINY["model"], 1500, 1.5),
    "minilm": ("sentence-transformers/all-MiniLM-L6-v2", 150, 1.2),
}


def measured(source, *arguments):
    if not (ROOT / "work/abstracts/splits").exists():
        Workspace(ROOT).run("adbench", "repro", "--profile", "abstracts", "split")
    command = [sys.executable, ROOT / "tests/speed/step.py", ROOT / "work/abstracts", *arguments]
    variables = os.environ | {"PYTHONPATH": str(source)}
    return list(map(float, subprocess.check_output(list(map(str, command)), env=variables).split()))


@pytest.mark.parametrize("name", ENCODERS)
def test_a_step_is_faster_than_it_was(name, figures, request, tmp_path):
    encoder, count, aim = ENCODERS[name]
    before = checkout(RELEASED, tmp_path / "before").folder
    sides = {"before": (before, "fp32"), "fp32": (ROOT, "fp32"), "fastest": (ROOT, "fastest")}
    turns = [
        {side: measured(code, encoder, kind, count)[0] for side, (code, kind) in sides.items()}
        for _ in range(request.config.getoption("--rounds"))
    ]
    seconds = figures[f"step_seconds_{name}"] = {x: median(t[x] for t in turns) for x in sides}
    assert seconds["before"] / seconds["fastest"] >= aim


def test_bert_base_fits_in_6_gb_on_the_largest_step_that_paper_small_had(figures):
    figures["bert_base_gb"] = measured(ROOT, "google-bert/bert-base-uncased", "fp32", 80, 6552)[1]
    assert figures["bert_base_gb"] <= 6
