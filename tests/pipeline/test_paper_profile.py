"""The paper profile's own parameters, on stand-ins for what a test cannot have."""

import json
import re
import shutil

import pytest
import torch
import transformers
from huggingface_hub import hf_hub_download

from adbench.starting.new_workspace import make_workspace
from baselines.common.neural.device import available_devices
from baselines.common.run import Run
from benchmark.core.examples import Labelled
from benchmark.core.files import sha256, write_json
from benchmark.core.yaml_files import read_yaml
from stages.identity.recipes import options_of
from stages.parameters.profile import Profile
from tests.conftest import ROOT
from tests.support.models import TINY
from tests.support.servers import serving
from tests.support.workspace import Workspace

PAPER = Profile(ROOT / "profiles/paper/params.yaml")


def write_stand_in_data(workspace, mirror, rows, dictionary):
    """The demo's rows in SciAD's format, under SciAD's paths, with their checksums pinned."""

    def in_sciad_format(row):
        before, after = row.text[: row.span[0]].split(), row.text[row.span[1] :].split()
        tokens = [*before, row.acronym, *after]
        return {"id": row.id, "tokens": tokens, "acronym": len(before), "expansion": row.label}

    sciad = [in_sciad_format(row) for row in rows]
    files = {"train.json": sciad[:10], "dev.json": sciad[10:16], "diction.json": dictionary}
    files["dev-deduplicated.json"] = sciad[10:14]
    for name in ("sciad", "nasa"):
        source = read_yaml(file := workspace / "data" / name / "source.yaml")
        for title, download in source["downloads"].items():
            glossary = [{"abbreviation": "RF", "expansion": "Rocket Fuel"}]
            write_json(mirror / download["path"], files.get(title, glossary))
            download["sha256"] = sha256(mirror / download["path"])
        write_json(file, source)


def write_stand_in_encoder(folder):
    """Laid out as SciBERT is: three files, and the transposed weights of a TensorFlow model."""
    config = transformers.BertConfig(
        hidden_size=8, intermediate_size=8, num_hidden_layers=1, num_attention_heads=1
    )
    config.save_pretrained(folder)
    weights = transformers.BertForPreTraining(config).state_dict()
    transposed = {name: w.T.contiguous().T if w.dim() == 2 else w for name, w in weights.items()}
    torch.save(transposed, folder / "pytorch_model.bin")
    vocabulary = hf_hub_download(TINY["model"], "vocab.txt", revision=TINY["revision"])
    shutil.copyfile(vocabulary, folder / "vocab.txt")


@pytest.fixture
def study(demo_rows, demo_dictionary, tmp_path):
    """Fetched, with the mirror's server gone again."""
    make_workspace(folder := tmp_path / "study", with_scores=False)
    write_stand_in_data(folder, tmp_path / "mirror", demo_rows, demo_dictionary)
    for encoder in PAPER.params.encoders.values():  # a folder of that name goes before the Hub
        write_stand_in_encoder(folder / encoder["encoder"]["model"])
    shutil.copyfile(ROOT / "tests/support/run_stages.py", folder / "run_stages.py")
    workspace = Workspace(folder)
    with serving(tmp_path / "mirror", failures=1) as url:
        workspace.variables = {"ADBENCH_MIRROR": url, "OMP_NUM_THREADS": "1"}
        assert "Trying again" in workspace.run("adbench", "fetch", "--profile", "paper")
    workspace.variables["HF_ENDPOINT"] = url
    return workspace


def test_every_stage_runs_offline_on_stand_ins_through_a_resume(study):
    folder, params = study.folder, "profiles/paper/params.yaml"
    stage, command = "train@sentence_combination-scibert", ("run_stages", "profiles/paper/dvc.yaml")
    if "cuda" not in available_devices():
        output = study.run("adbench", "repro", "--profile", "paper", stage, fails=True)
        assert "WARNING: this machine has no GPU" in output and "this run needs a GPU" in output
        study.edit(params, "  epochs: 4", "  device: cpu\n  epochs: 4")
    study.edit(params, "validate_every: 500", "validate_every: 3")
    output = study.run(*command, stage, cold=True)
    assert "Resuming from step 3" in output and "Connection refused" not in output

    metrics = json.loads((folder / "reports/paper/metrics.json").read_text())
    fused = {f"contextad-{encoder}" for encoder in ("bert", "roberta", "scibert")}
    assert metrics.keys() == PAPER.runs.keys() | fused
    report = (folder / "reports/paper/README.md").read_text()
    assert "Figure 8" in report and "Paper's F1 (quoted)" in report
    assert re.findall(r"methods run with (\S+)", report) == [r"validate_every"]
    assert "| against roberta |" in report


@pytest.mark.parametrize("name", ["sentence_combination-bert", "binary_classification-roberta"])
def test_real_steps_with_the_papers_encoders(name, train):
    run = Run(PAPER.runs[name].method, options_of(PAPER, name), seed=13)
    few = Labelled(train.examples[:2], train.labels[:2])
    before = run.score(few.examples)
    run.fit(few, few)
    assert run.details().parameters > 100e6
    assert run.details().curves["loss"][-1][0] == 4  # the paper's epochs, of one batch each
    assert run.score(few.examples) != before
