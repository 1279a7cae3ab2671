"""What format version 1 stored still opens, and opening runs no code from the files.

Never regenerate `fixtures/version1`: it stands for what users have on their disks.
"""

import json
import os
import shutil
from pathlib import Path

import pytest
import skops.io
import torch

from adbench.migrations import migrate
from baselines.common.attributes import load_attributes, save_attributes
from baselines.common.run import Run
from benchmark.analysis.evaluation import evaluate
from benchmark.analysis.results import Results
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Example
from benchmark.core.run_files import StoredScores, TrainingRecord
from stages.opening import Opened
from stages.parameters.profile import Profile

VERSION1 = Path(__file__).parent / "fixtures/version1"
RUN = VERSION1 / "reports/demo/runs/train/tfidf_svm"
TOWER = "sentence_combination-micro"
EXAMPLE = Example(
    "1", "The RF antenna receives signals.", (4, 6), ("radio frequency", "random forest")
)


def test_stored_scores_give_the_results_that_were_stored_with_them(monkeypatch, tmp_path):
    monkeypatch.chdir(shutil.copytree(VERSION1, tmp_path / "study"))
    migrate()
    computed = evaluate(Opened(Profile(Path("params.yaml"))).judge)
    stored = Results.read(Path("reports/demo/results.json"))
    assert len(stored.runs) == 5
    for name, run in stored.runs.items():
        assert (computed.runs[name].metrics, computed.runs[name].padded) == (
            run.metrics,
            run.padded,
        )


def test_a_run_record_opens():
    record = TrainingRecord.read(RUN / "run.json")
    assert (record.method, record.options, record.fits[0].seed) == ("tfidf_svm", {"c": 1.0}, 13)


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("most_frequent", [6.5, 4.333333]),
        ("tfidf_svm", [0.259314, -0.417038]),
        (TOWER, [0.569981, 0.580785]),
    ],
)
def test_a_saved_model_gives_the_scores_that_it_gave(name, scores):
    assert Run.load(VERSION1 / "models" / name).score([EXAMPLE])[0] == pytest.approx(
        scores, abs=1e-5
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('"version":1', '"version":2'), "version 1, got 2.*upgrade"),
        (lambda text: text.replace('"version":1,', ""), "version 1, got None.*restore"),
        (lambda text: text.replace("adbench-scores", "other"), "format 'adbench-scores'"),
        (lambda text: text[:-30], "is damaged"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(change, message, tmp_path):
    (tmp_path / "scores.json").write_text(change((RUN / "scores.json").read_text()))
    with pytest.raises(BenchmarkError, match=message):
        StoredScores.read(tmp_path / "scores.json")


def test_the_default_save_keeps_plain_types_exactly(tmp_path):
    state = {"nested": {("a", 1): [{2}, (3.5, None)], 4: float("-inf")}, "list": ["float", "x"]}
    save_attributes(state, tmp_path)
    assert load_attributes(tmp_path) == state


def test_a_key_from_the_environment_is_not_saved_with_a_model(tmp_path, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "made-up-for-this-test")
    save_attributes({"key": "made-up-for-this-test", "model": "made-up"}, tmp_path)
    assert load_attributes(tmp_path) == {"model": "made-up"}


class MakesAFolder:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_pickled_weights_in_a_saved_model_are_refused(tmp_path):
    folder = shutil.copytree(VERSION1 / "models" / TOWER, tmp_path / "model")
    (folder / "model.safetensors").unlink()
    torch.save(MakesAFolder(tmp_path / "ran"), folder / "pytorch_model.bin")
    with pytest.raises(BenchmarkError, match="safetensors"):
        Run.load(folder)
    assert not (tmp_path / "ran").exists()


def test_code_beside_a_saved_model_is_not_imported(tmp_path):
    folder = shutil.copytree(VERSION1 / "models" / TOWER, tmp_path / "model")
    config = json.loads((folder / "config.json").read_text())
    config |= {"model_type": "theirs", "auto_map": {"AutoConfig": "own.C", "AutoModel": "own.M"}}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "own.py").write_text(f"import os; os.mkdir({str(tmp_path / 'ran')!r})")
    with pytest.raises(BenchmarkError, match="custom code"):
        Run.load(folder)
    assert not (tmp_path / "ran").exists()


def test_a_function_in_a_saved_state_is_refused(tmp_path):
    folder = shutil.copytree(VERSION1 / "models/tfidf_svm", tmp_path / "model")
    skops.io.dump([os.mkdir], folder / "state.skops")
    with pytest.raises(BenchmarkError, match=r"mkdir.*could run code"):
        Run.load(folder)
