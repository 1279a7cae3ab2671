"""Timing a run on samples: its model is loaded once, and trained for a few real steps."""

import math
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from baselines.common.options import Training, device_of
from baselines.common.run import Run
from baselines.common.watching import CHECKPOINT_BYTES_PER_SECOND, Event, Watcher, watchers
from benchmark.core.examples import Labelled
from benchmark.core.files import files_under

TIMED_SECONDS, TIMED_STEPS, WARM_UP_STEPS = 8.0, 30, 2
LONGEST_SECONDS, FEWEST_STEPS = 30.0, 4
"""The timing of slow steps ends after that many seconds, once there are that many steps."""
TRAINING_EXAMPLES, VALIDATION_EXAMPLES = 1_000, 100
_LARGE_NETWORK = 50e6
_SAMPLE_FACTORS = {"gpu": 10.0, "large": 0.2, "small": 1.0}
"""How much larger than usual the timed samples are.

A small sample leaves a GPU idle, and a large one takes a CPU minutes with a large network.
"""
_TRAINER = "baselines.common.neural.trainer"


class Rehearsal:
    def __init__(self, method: str, options: Mapping[str, Any], seed: int) -> None:
        self._every, self._scratch = 1, tempfile.TemporaryDirectory()
        if device_of(options):
            self._every = Training.model_validate(options["training"]).validate_every
            import_module(_TRAINER)  # so that no step is timed for it
            options = {**options, "training": options["training"] | {"validate_every": 10**9}}
        start = time.perf_counter()
        self.run = Run(method, options, seed, Path(self._scratch.name, "checkpoints"))
        self.run.load_pretrained()
        self.load_seconds = time.perf_counter() - start
        self.checkpoint_bytes, self._factor = 0.0, 1.0
        if hasattr(self.run.method, "network"):
            details = self.run.details()
            size = "large" if (details.parameters or 0) > _LARGE_NETWORK else "small"
            self._factor = _SAMPLE_FACTORS[size if details.device == "cpu" else "gpu"]

    def fit_seconds(self, train: Labelled, validation: Labelled) -> float:
        shutil.rmtree(Path(self._scratch.name, "checkpoints"), ignore_errors=True)
        few = _sample(train, round(TRAINING_EXAMPLES * max(self._factor, 1)))
        held_out = _whole_acronyms(validation, round(VALIDATION_EXAMPLES * self._factor))
        watchers.append(clock := _Clock())
        try:
            seconds = timed(lambda: self.run.fit(few, held_out))
        finally:
            watchers.remove(clock)
        scale = pairs_in(train) / max(pairs_in(few), 1)
        validation_scale = pairs_in(validation) / max(pairs_in(held_out), 1)
        events = [event for loop in clock.loops for event in loop]
        self.checkpoint_bytes = max(self.checkpoint_bytes, _largest_checkpoint(events))
        # What a method does outside its training loops is taken to grow with its data.
        outside = seconds - sum(event.seconds for event in events)
        loops = (loop_seconds(x, scale, validation_scale, self._every) for x in clock.loops)
        return outside * scale + sum(loops)

    def score_seconds(self, data: Labelled) -> float:
        size = round(20 * self._factor)
        while True:
            sample = _whole_acronyms(data, size)
            seconds = timed(partial(self.run.score, sample.examples))
            if seconds >= TIMED_SECONDS / 4 or len(sample) == len(data):
                return seconds * pairs_in(data) / pairs_in(sample)
            size = 3 * len(sample)

    def save(self) -> tuple[float, int]:
        """Save the model, and return the seconds that this took and its size in bytes."""
        folder = Path(self._scratch.name, "model")
        seconds = timed(lambda: self.run.save(folder))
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
        is_slow = len(steps) >= FEWEST_STEPS and sum(steps) >= LONGEST_SECONDS
        return is_slow or (len(steps) >= TIMED_STEPS and sum(steps) >= TIMED_SECONDS)


def loop_seconds(events: list[Event], scale: float, validation_scale: float, every: int) -> float:
    """One network's training at the size of the whole data, from the events of a brief one."""

    def of(kind: str) -> list[float]:
        return [event.seconds for event in events if event.kind == kind]

    timed_steps, steps = of("step")[WARM_UP_STEPS:] or of("step"), events[0].total_steps * scale
    validations = math.ceil(steps / every)
    # Reading the loss waits for the steps that a GPU has queued.
    busy = steps * (sum(timed_steps) + sum(of("loss"))) / len(timed_steps)
    busy += validations * (of("validation")[-1] * validation_scale + sum(of("best")))
    wait = _largest_checkpoint(events) / CHECKPOINT_BYTES_PER_SECOND
    # Checkpoints between validations are ten minutes apart or more, and cost too little to count.
    pause = max(math.ceil(wait * validations / busy), 1)
    return events[0].seconds + busy + math.ceil(validations / pause) * sum(of("checkpoint"))


def _largest_checkpoint(events: list[Event]) -> float:
    return max([0, *(x.values["bytes"] for x in events if x.kind == "checkpoint" and x.values)])


@cache
def start_seconds(*, neural: bool) -> float:
    """The seconds that a stage's process takes before its first work."""
    modules = ["adbench", "stages.train", *([_TRAINER] if neural else [])]
    command = [sys.executable, "-c", f"import {', '.join(modules)}"]
    return timed(lambda: subprocess.run(command, check=True))


def pairs_in(data: Labelled) -> int:
    return sum(len(example.candidates) for example in data.examples)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _sample(data: Labelled, size: int) -> Labelled:
    return data.take(random.Random(0).sample(range(len(data)), min(size, len(data))))


def _whole_acronyms(data: Labelled, size: int) -> Labelled:
    """A sample that keeps an acronym's examples together, since they share work in scoring."""
    lots = [random.Random(example.acronym).random() for example in data.examples]
    return data.take(sorted(range(len(data)), key=lots.__getitem__)[:size])
