"""Whether each kind of network works on this machine's GPU, before hours are spent on it."""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from adbench.starting.contract import SEED, SMALL_ENCODER, demo_splits
from baselines.common.run import Run
from baselines.common.watching import Event, Watcher, watchers
from benchmark.core.errors import BenchmarkError

TOLERANCES = {"fp32": 0.005, "bf16": 0.05, "fp16": 0.05}
"""The largest difference allowed, as a share of the value if that is over 1."""
CHANGE_TOLERANCE = 0.5
"""The same for the weights' change, as a share of the CPU's. No gradient gives 1, a reversed 2."""
_ENCODER = {"encoder": SMALL_ENCODER}
_T5 = {"model": "google/flan-t5-small", "revision": "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab"}
NETWORKS: dict[str, tuple[str, dict[str, Any]]] = {
    "tower": ("sentence_combination", _ENCODER),
    "tower with a softmax head": ("interpretation_combination", _ENCODER | {"head": "softmax"}),
    "cross-encoder": ("binary_classification", _ENCODER),
    "multi-class": ("multi_class", _ENCODER),
    "span prediction": ("span_prediction", _ENCODER),
    "exemplar ranker": ("exemplar_ranker", _ENCODER),
    "sentence-transformers model": ("embedding_similarity", _ENCODER),
    "language model": ("generative", {"model": _T5}),
}
_TRAINING = {"epochs": 2, "learning_rate": 1e-4, "dropout": 0.0, "validate_every": 8}
_CPU: dict[str, Any] = {"device": "cpu", "precision": "fp32"}


class _InterruptedError(BaseException):
    """Stops a training. It is no `Exception`, which would be blamed on the method."""


class _Interrupter(Watcher):
    def notice(self, event: Event) -> None:
        if event.kind == "checkpoint":
            raise _InterruptedError


def checks(device: str, precision: str) -> Iterator[tuple[str, Callable[[], str | None]]]:
    """The checks with their titles. One that fails raises `BenchmarkError`."""
    for title, (method, options) in NETWORKS.items():
        network = _Network(method, options, {"device": device, "precision": precision})
        yield f"{title}: saved, it scores on the CPU as here", network.scores_as_on_the_cpu
        if method not in ("embedding_similarity", "generative"):
            yield f"{title}: its loss is that on the CPU", network.trains_as_on_the_cpu
            yield f"{title}: its weights move as on the CPU", network.learns_as_on_the_cpu
            yield f"{title}: resumed, it ends as if unbroken", network.resumes


class _Network:
    def __init__(self, method: str, options: Mapping[str, Any], place: Mapping[str, Any]) -> None:
        self._method, self._options, self._place = method, options, place
        self._train, self._validation, self._scored = demo_splits()

    def scores_as_on_the_cpu(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            self._trained.save(Path(folder))
            (on_cpu := self._new(_CPU)).restore(Path(folder))
            self._expect(self._scores(self._trained), self._scores(on_cpu), "scores")

    def trains_as_on_the_cpu(self) -> None:
        here, on_cpu = (run.details().curves["loss"] for run in (self._trained, self._fitted(_CPU)))
        self._expect([loss for _, loss in here], [loss for _, loss in on_cpu], "losses")

    def learns_as_on_the_cpu(self) -> None:
        """Only the last step is validated, so that both keep the weights of the same step."""
        brief = {"epochs": 0.5, "validate_every": 1000}
        start, here, on_cpu = (
            self._fitted(place).method.network.cpu().state_dict()
            for place in (_CPU | {"epochs": 0}, {**self._place, **brief}, _CPU | brief)
        )
        in_encoder = {name for name in start if name.startswith("encoder.")}
        for part, names in (("encoder", in_encoder), ("head", start.keys() - in_encoder)):
            gap, change = (
                sum(float((weights[name] - on_cpu[name]).square().sum()) for name in names) ** 0.5
                for weights in (here, start)
            )
            if names and not gap < CHANGE_TOLERANCE * change:
                raise BenchmarkError(
                    f"its {part} ends {gap:.3g} from the CPU's, which moved by {change:.3g}; the "
                    f"tolerance is {CHANGE_TOLERANCE} of that."
                )

    def resumes(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            watchers.append(interrupter := _Interrupter())
            try:
                with suppress(_InterruptedError):
                    self._fitted(self._place, Path(folder))
            finally:
                watchers.remove(interrupter)
            resumed = self._fitted(self._place, Path(folder))
        if not resumed.details().resumed_seconds:
            raise BenchmarkError("it started again, and did not use its checkpoint.")
        here, again = (run.details().curves["loss"][-1] for run in (self._trained, resumed))
        self._expect([again[1]], [here[1]], "last losses")

    @cached_property
    def _trained(self) -> Run:
        return self._fitted(self._place)

    def _new(self, place: Mapping[str, Any], checkpoints: Path | None = None) -> Run:
        options = {**self._options, "training": {**_TRAINING, **place}}
        return Run(self._method, options, SEED, checkpoints)

    def _fitted(self, place: Mapping[str, Any], checkpoints: Path | None = None) -> Run:
        (run := self._new(place, checkpoints)).fit(self._train, self._validation)
        return run

    def _scores(self, run: Run) -> list[float]:
        return [score for row in run.score(self._scored.examples) for score in row]

    def _expect(self, got: Sequence[float], expected: Sequence[float], what: str) -> None:
        tolerance = TOLERANCES[self._trained.details().precision or "fp32"]
        gap = (np.abs(np.subtract(got, expected)) / np.maximum(np.abs(expected), 1)).max()
        if not gap <= tolerance:
            raise BenchmarkError(f"the {what} differ by {gap:.3g}; the tolerance is {tolerance}.")
