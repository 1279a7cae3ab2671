"""A stranger's machine: its Python and torch, its GPU, and the notebook."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.conftest import ROOT
from tests.support.models import TINY
from tests.support.workspace import Workspace, trained

pytestmark = pytest.mark.xdist_group("released")


def test_a_broken_transformers_is_named_and_not_the_hub(tmp_path):
    study = Workspace(tmp_path)
    study.write(
        "site/torchvision/__init__.py", "raise RuntimeError('torchvision::nms does not exist')"
    )
    study.write("site/torchvision-0.26.0.dist-info/METADATA", "Name: torchvision\nVersion: 0.26.0")
    study.variables = {"PYTHONPATH": "site"}
    output = study.run("adbench", "predict", "An RF.", fails=True, cold=True)
    assert "`import transformers`" in output and "torchvision::nms" in output
    assert "connection" not in output


def test_make_neither_keeps_nor_makes_a_venv_of_a_python_that_is_too_old(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)

    def make(*arguments):
        command = ["make", "install", "INSTALL=true", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert "needs Python 3.11" in make("PYTHON=false").stdout and not (tmp_path / ".venv").exists()
    (tmp_path / ".venv/bin").mkdir(parents=True)
    (tmp_path / ".venv/bin/python").symlink_to(shutil.which("false"))
    (tmp_path / ".venv/installed-dev").touch()
    assert "-m venv --clear" in make(f"PYTHON={sys.executable}").stdout
    assert (tmp_path / ".venv/bin/pip").exists() and "venv --clear" not in make().stdout


def test_verify_hides_a_gpu_from_runs_that_were_made_without_one(tmp_path):
    study = Workspace.light(tmp_path, runs={"mine": {"method": "mine"}})
    study.write(
        "baselines/mine.py",
        "import os\n"
        "class Mine:\n"
        "    def fit(self, train, validation): pass\n"
        "    def score(self, examples):\n"
        "        sign = -1 if os.environ['CUDA_VISIBLE_DEVICES'] else 1\n"
        "        return [[sign * len(s) for s in e.candidates] for e in examples]\n",
    )
    study.run("adbench", "repro", "evaluate")
    with_a_gpu = {"CUDA_VISIBLE_DEVICES": "0"}
    assert "Reproduced" in study.run("adbench", "verify", "--tolerance", 0, variables=with_a_gpu)


def test_the_notebook_runs_the_demo_through_a_disconnection(tmp_path):
    notebook = json.loads((ROOT / "notebooks/paper.ipynb").read_text())
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    methods = ("sentence_combination", "interpretation_combination", "binary_classification")
    brief = {"encoder": TINY, "training": {"epochs": 0}}
    runs = {f"{method}-tiny": brief | {"method": method} for method in methods}
    template = Workspace.light(tmp_path / "template", runs=runs).folder / "params.yaml"
    made = next(place for place, cell in enumerate(cells) if '"init"' in cell)
    cells.insert(
        made + 1,
        f"shutil.copy({str(template)!r}, WORKSPACE); shutil.rmtree(WORKSPACE / 'profiles')",
    )

    def on_a_new_machine(name, count):
        (machine := Workspace(tmp_path / name)).write("cells.py", "\n".join(cells[:count]))
        variables = {"ADBENCH_PROFILE": "demo", "ADBENCH_DRIVE": str(tmp_path / "drive")}
        return trained(machine.run("cells", variables=variables))

    *towers, cross_encoder = runs
    assert on_a_new_machine("first", cells.index("make(*HEADLINE)") + 1) == set(towers)
    assert on_a_new_machine("second", None) == {cross_encoder}
    sent = zipfile.ZipFile(tmp_path / "drive/demo-scores.zip")
    assert json.loads(sent.read("reports/demo/metrics.json")).keys() == {*runs, "contextad-tiny"}
