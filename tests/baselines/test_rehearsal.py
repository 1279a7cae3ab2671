"""The estimate, on a clock that only the work moves. tests/speed holds it to a real one."""

import time

import pytest

from adbench.running import rehearsal
from baselines.common.neural import encoder, siamese, supervisor
from tests.support.models import BRIEF, TINY, tiny_run


@pytest.mark.parametrize("copy_seconds", [0, 8], ids=["a CPU", "a GPU, which copies its weights"])
def test_a_rehearsal_foresees_steps_validations_and_checkpoints(
    copy_seconds, train, tmp_path, monkeypatch
):
    now, loads = [0.0], []
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])

    def taking(owner, name, seconds):
        work = getattr(owner, name)

        def slow(*arguments, **options):
            now[0] += seconds(*arguments)
            return work(*arguments, **options)

        monkeypatch.setattr(owner, name, slow)

    taking(siamese.CosineTower, "loss", lambda _, items: sum(map(len, items)) / 4)
    taking(siamese.CosineTower, "scores", lambda _, items: sum(map(len, items)) / 8)
    taking(supervisor, "complete_checkpoint", lambda *_: 20)
    taking(encoder, "load_pretrained", lambda *_: loads.append(1) or 0)
    taking(supervisor, "trained_weights", lambda *_: copy_seconds)
    for name, value in {
        "TIMED_STEPS": 5,
        "TRAINING_EXAMPLES": 24,
        "VALIDATION_EXAMPLES": 9,
    }.items():
        monkeypatch.setattr(rehearsal, name, value)

    settings = {"epochs": 6, "validate_every": 40, "batching": "shuffled", "batch_pairs": 4}
    options = {"encoder": TINY, "training": BRIEF | settings}
    estimate = rehearsal.Rehearsal("sentence_combination", options, seed=0).fit_seconds(
        train, train
    )
    assert loads == [1] and now[0] < estimate / 5
    start = now[0]
    tiny_run("sentence_combination", checkpoints=tmp_path, training=settings).fit(train, train)
    assert estimate == pytest.approx(now[0] - start, rel=0.1)
