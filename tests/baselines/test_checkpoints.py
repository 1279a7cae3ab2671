import pytest
import torch

from baselines.common.neural import supervisor
from baselines.common.watching import Watcher
from tests.support.models import tiny_run


@pytest.fixture
def fitted(train, validation):
    def fit(checkpoints, **settings):
        settings = {"epochs": 2, "validate_every": 3} | settings
        run = tiny_run("sentence_combination", checkpoints=checkpoints, training=settings)
        run.fit(train, validation)
        return run.score(validation.examples), run.details()

    return fit


@pytest.fixture
def interrupt(fitted, monkeypatch):
    """Stops training when the trainer's half of the checkpoint of `step` is on disk."""
    monkeypatch.setattr(supervisor, "CHECKPOINT_BYTES_PER_SECOND", 1e15)
    complete = supervisor.complete_checkpoint

    def run(folder, step, **settings):
        def interrupted(folder, progress, weights):
            if progress.step == step:
                raise KeyboardInterrupt
            return complete(folder, progress, weights)

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(supervisor, "complete_checkpoint", interrupted)
            fitted(folder, **settings)

    return run


@pytest.mark.parametrize(
    "settings",
    [{"batching": "shuffled"}, {"batching": "grouped"}, {"trainer": "sentence-transformers"}],
    ids=["shuffled", "grouped", "stock"],
)
@pytest.mark.parametrize("step", [3, 9], ids=["before a checkpoint", "after two"])
def test_interrupted_training_ends_as_unbroken_training_does(
    settings, step, fitted, interrupt, tmp_path
):
    scores, details = fitted(None, **settings)
    interrupt(tmp_path, step, **settings)
    resumed_scores, resumed = fitted(tmp_path, **settings)
    assert (resumed.resumed_seconds > 0) == (step > 3)
    assert (resumed_scores, resumed.curves) == (scores, details.curves)


@pytest.mark.parametrize("trainer", ["adbench", "sentence-transformers"])
def test_training_that_is_seldom_validated_resumes_too(
    trainer, fitted, interrupt, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(supervisor, "_WAIT_FOR_VALIDATION_SECONDS", 0)
    monkeypatch.setattr("baselines.common.neural.trainer._STEPS_PER_LOSS", 4)
    settings = {"validate_every": 10, "trainer": trainer}
    scores, details = fitted(None, **settings)
    interrupt(tmp_path, 8, **settings)
    resumed_scores, resumed = fitted(tmp_path, **settings)
    assert "Resuming from step 4 " in capsys.readouterr().err
    assert (resumed_scores, resumed.curves) == (scores, details.curves)


@pytest.mark.parametrize("name", ["optimizer.pt", "best.safetensors", "progress.json"])
def test_a_damaged_checkpoint_is_set_aside(name, fitted, interrupt, tmp_path, capsys):
    interrupt(tmp_path, 6)
    (file,) = tmp_path.glob(f"*/checkpoint-3/{name}")
    file.write_bytes(file.read_bytes()[:-9])
    assert fitted(tmp_path)[0] == fitted(None)[0]
    assert "A damaged checkpoint is set aside" in capsys.readouterr().err
    assert list(tmp_path.glob(f"*/damaged-checkpoint-3/{name}"))


def test_checkpoints_go_by_time_and_not_by_validations(fitted, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "CHECKPOINT_BYTES_PER_SECOND", 1)
    events, watcher = [], Watcher()
    watcher.notice = events.append
    monkeypatch.setattr(supervisor, "watchers", [watcher])
    scores, _ = fitted(tmp_path)
    first, last = (event for event in events if event.kind == "checkpoint")
    assert (first.step, last.step) == (3, last.total_steps) and last.step > 12
    assert last.values["bytes"] < first.values["bytes"] / 3  # the best weights alone
    assert fitted(tmp_path)[0] == scores
    assert events[-1] == last  # the second call trained nothing


def test_a_checkpoint_made_under_fp16_resumes_without_its_loss_scaler(fitted, interrupt, tmp_path):
    interrupt(tmp_path, 6)
    (folder,) = tmp_path.glob("*/checkpoint-3")
    torch.save(torch.amp.GradScaler("cpu").state_dict(), folder / "scaler.pt")
    scores, details = fitted(tmp_path)
    assert details.resumed_seconds > 0 and scores == fitted(None)[0]
