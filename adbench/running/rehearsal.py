"""Timing a run on samples: its model is loaded once, and trained for a few real steps."""

import math
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from statistics import fmean
from typing import Any

from baselines.common.options import Training, device_of
from baselines.common.run import Run
from baselines.common.watching import CHECKPOINT_BYTES_PER_SECOND, Event, Watcher, watchers
from benchmark.core.examples import Labelled
from benchmark.core.files import files_under

TIMED_SECONDS, TIMED_STEPS, WARM_UP_STEPS = 8.0, 30, 2
TRAINING_EXAMPLES, VALIDATION_EXAMPLES = 1_000, 100
_TRAINER = "baselines.common.neural.trainer"


@dataclass(frozen=True)
class Loop:
    """One network's training, at the size of the whole data."""

    steps: float
    step_seconds: float
    validation_seconds: float
    checkpoint_seconds: float
    checkpoint_bytes: float

    def seconds(self, validate_every: int) -> float:
        validations = math.ceil(self.steps / validate_every)
        busy = self.steps * self.step_seconds + validations * self.validation_seconds
        pause = self.checkpoint_bytes / CHECKPOINT_BYTES_PER_SECOND
        every = max(math.ceil(pause * validations / busy), 1)  # it waits for a validation
        return busy + math.ceil(validations / every) * self.checkpoint_seconds


class Rehearsal:
    def __init__(self, method: str, options: Mapping[str, Any], seed: int) -> None:
        self._every = (
            Training.model_validate(options["training"]).validate_every if device_of(options) else 1
        )
        self._scratch = tempfile.TemporaryDirectory()
        if device_of(options):
            import_module(_TRAINER)  # so that no step is timed for it
            options = {**options, "training": options["training"] | {"validate_every": 10**9}}
        start = time.perf_counter()
        self.run = Run(method, options, seed, Path(self._scratch.name, "checkpoints"))
        self.run.load_pretrained()
        self.load_seconds = time.perf_counter() - start
        self.checkpoint_bytes = 0.0

    def fit_seconds(self, train: Labelled, validation: Labelled) -> float:
        shutil.rmtree(Path(self._scratch.name, "checkpoints"), ignore_errors=True)
        few = _sample(train, TRAINING_EXAMPLES)
        held_out = _whole_acronyms(validation, VALIDATION_EXAMPLES)
        watchers.append(clock := _Clock())
        try:
            seconds = _timed(lambda: self.run.fit(few, held_out))
        finally:
            watchers.remove(clock)
        scale, validation_scale = (
            pairs_in(train) / max(pairs_in(few), 1),
            pairs_in(validation) / max(pairs_in(held_out), 1),
        )
        loops = [_loop(events, scale, validation_scale) for events in clock.loops]
        self.checkpoint_bytes = max([self.checkpoint_bytes, *(x.checkpoint_bytes for x in loops)])
        # What a method does outside its training loops is taken to grow with its data.
        outside = seconds - sum(event.seconds for events in clock.loops for event in events)
        return outside * scale + sum(loop.seconds(self._every) for loop in loops)

    def score_seconds(self, data: Labelled) -> float:
        size = 20
        while True:
            sample = _whole_acronyms(data, size)
            seconds = _timed(partial(self.run.score, sample.examples))
            if seconds >= TIMED_SECONDS / 4 or len(sample) == len(data):
                return seconds * pairs_in(data) / pairs_in(sample)
            size = 3 * len(sample)

    def save(self) -> tuple[float, int]:
        """Seconds and bytes."""
        folder = Path(self._scratch.name, "model")
        seconds = _timed(lambda: self.run.save(folder))
        return seconds, sum(file.stat().st_size for file in files_under(folder))


class _Clock(Watcher):
    def __init__(self) -> None:
        self.loops: list[list[Event]] = []

    def notice(self, event: Event) -> None:
        if (event.kind, event.step) == ("step", 1):
            self.loops.append([])
        self.loops[-1].append(event)

    def has_seen_enough(self) -> bool:
        steps = [event.seconds for event in self.loops[-1]][WARM_UP_STEPS:]
        return len(steps) >= TIMED_STEPS and sum(steps) >= TIMED_SECONDS


def _loop(events: list[Event], scale: float, validation_scale: float) -> Loop:
    def of(kind: str) -> list[Event]:
        return [event for event in events if event.kind == kind]

    timed = of("step")[WARM_UP_STEPS:] or of("step")
    # Reading the loss waits for the steps that a GPU has queued.
    waiting = sum(event.seconds for event in of("loss"))
    return Loop(
        steps=events[0].total_steps * scale,
        step_seconds=fmean(event.seconds for event in timed) + waiting / len(timed),
        validation_seconds=of("validation")[-1].seconds * validation_scale,
        checkpoint_seconds=sum(event.seconds for event in of("checkpoint")),
        checkpoint_bytes=sum((event.values or {})["bytes"] for event in of("checkpoint")),
    )


@cache
def start_seconds(*, neural: bool) -> float:
    """Of a stage's process, up to its first work."""
    modules = ["adbench", "stages.train", *([_TRAINER] if neural else [])]
    command = [sys.executable, "-c", f"import {', '.join(modules)}"]
    return _timed(lambda: subprocess.run(command, check=True))


def pairs_in(data: Labelled) -> int:
    return sum(len(example.candidates) for example in data.examples)


def _timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _sample(data: Labelled, size: int) -> Labelled:
    return data.take(random.Random(0).sample(range(len(data)), min(size, len(data))))


def _whole_acronyms(data: Labelled, size: int) -> Labelled:
    """Scoring shares work between the examples of an acronym, so a sample keeps them together."""
    lots = [random.Random(example.acronym).random() for example in data.examples]
    return data.take(sorted(range(len(data)), key=lots.__getitem__)[:size])
