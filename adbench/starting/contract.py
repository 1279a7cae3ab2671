"""The checks behind `adbench check`, which the test suite runs over every method."""

import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, get_args

from adbench.profiles import readable_profiles
from adbench.running.processes import collect_garbage_less
from adbench.workspace import BUNDLED
from baselines.common.discovery import check_options_can_be_saved, constructor_arguments
from baselines.common.options import Pretrained
from baselines.common.run import Run
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.prepared import with_candidates
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from stages.parameters.profile import Profile

SEED = 7
_SCORED_AGAIN = "scored-again.json"
SMALL_ENCODER = {
    "model": "google/bert_uncased_L-2_H-128_A-2",
    "revision": "30b0a37ccaaa32f332884b96992754e246e48c5f",
}
BRIEF_TRAINING = {"epochs": 1, "device": "cpu", "precision": "fp32"}
# Floating-point sums depend on what else is in a batch.
TOLERANCE = 1e-4
UNSEEN = (
    Example(
        "new-1", "The QZX rose after heating.", (4, 7), ("quartz zone index", "quiet zero exit")
    ),
    Example("new-2", "QZX", (0, 3), ("quartz zone index",)),
    Example("new-3", "Une étude du C++ à 100 %.", (13, 16), ("langage orienté objet", "note")),
)


def quick_options(method: str, preferred: Profile) -> dict[str, Any]:
    """The options of the method's first run in any profile, made quick to train."""
    plans = (plan for x in chain([preferred], readable_profiles()) for plan in x.runs.values())
    plan = next((plan for plan in plans if plan.method == method), None)
    arguments, options = constructor_arguments(method), dict(plan.options if plan else {})
    for name, argument in arguments.items():
        is_model = Pretrained in (argument.annotation, *get_args(argument.annotation))
        is_lacking = argument.default is argument.empty and name not in options
        if is_model and (name == "encoder" or is_lacking):
            options[name] = SMALL_ENCODER
        elif name == "encoder" and is_lacking:
            options[name] = SMALL_ENCODER["model"]
    if "training" in arguments:
        options["training"] = (plan.training if plan else {}) | BRIEF_TRAINING
    return options


class Contract:
    """A method, trained on a few examples of the demo corpus, and what must hold for it."""

    def __init__(self, name: str, options: Mapping[str, Any]) -> None:
        self._name, self._options = name, options
        self._train, self._validation, scored = demo_splits()
        self._examples = scored.examples

    def checks(self) -> Iterator[tuple[str, Callable[[], str | None]]]:
        """Each check raises `BenchmarkError`, or returns why it does not apply, or None."""
        yield "one finite score per candidate", self._scores_are_finite
        yield "the same scores from the same seed", self._is_repeatable
        yield "no dependence on candidate order", self._ignores_order
        yield "unseen acronyms and senses", self._takes_the_unseen
        yield "candidates are scored independently", self._is_independent
        yield "save and load", self._survives_saving
        yield "the same scores in another process", self._survives_the_process

    @cached_property
    def _run(self) -> Run:
        return self._fitted()

    @cached_property
    def _scores(self) -> list[Scores]:
        return self._run.score_as_given(self._examples)

    def _fitted(self) -> Run:
        run = Run(self._name, self._options, SEED)
        run.fit(self._train, self._validation)
        return run

    def _scores_are_finite(self) -> None:
        Run(self._name, self._options, SEED).load_pretrained()  # as the check stage does
        _ = self._scores  # `Run` raises unless each candidate has one finite score.

    def _is_repeatable(self) -> None:
        again = self._fitted().score_as_given(self._examples)
        self._expect(again, "after a second fit. Draw random numbers from the `seed` argument")

    def _ignores_order(self) -> str | None:
        if self._run.keeps_order:
            return "it declares wants_dictionary_order"
        backwards = [replace(e, candidates=e.candidates[::-1]) for e in self._examples]
        rows = [row[::-1] for row in self._run.score_as_given(backwards)]
        self._expect(rows, "with the candidates reversed")
        return None

    def _takes_the_unseen(self) -> None:
        self._run.score_as_given([*UNSEEN, *self._with_a_new_sense()])

    def _is_independent(self) -> str | None:
        if not self._run.scores_independently:
            return "it does not declare scores_candidates_independently"
        rows = [row[:-1] for row in self._run.score_as_given(self._with_a_new_sense())]
        self._expect(rows, "beside one more candidate. Remove scores_candidates_independently")
        return None

    def _survives_saving(self) -> None:
        check_options_can_be_saved(self._name, self._options)
        with tempfile.TemporaryDirectory() as folder:
            self._run.save(Path(folder))
            rows = Run.load(Path(folder)).score_as_given(self._examples)
        self._expect(rows, "after saving and loading")

    def _survives_the_process(self) -> None:
        """Score in another process, as a stage does. There `hash()` of a string differs."""
        variables = os.environ | {"PYTHONHASHSEED": str(os.getpid())}
        with tempfile.TemporaryDirectory() as folder:
            self._run.save(Path(folder))
            command = [sys.executable, "-m", "adbench.starting.contract", folder]
            done = subprocess.run(
                command, env=variables, capture_output=True, text=True, check=False
            )
            if done.returncode:
                raise BenchmarkError(done.stderr.strip().rpartition("\n")[2])
            rows = json.loads(Path(folder, _SCORED_AGAIN).read_bytes())
        self._expect(rows, "in another process. Do not rely on hash() or the order of a set")

    def _with_a_new_sense(self) -> list[Example]:
        return [replace(e, candidates=(*e.candidates, "an unheard sense")) for e in self._examples]

    def _expect(self, rows: Sequence[Scores], when: str) -> None:
        for example, expected, got in zip(self._examples, self._scores, rows, strict=True):
            for sense, first, second in zip(example.candidates, expected, got, strict=True):
                if not math.isclose(first, second, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
                    raise BenchmarkError(
                        f"{sense!r} in {example.id} scored {first:.6g}, but {second:.6g} {when}."
                    )


def demo_splits() -> list[Labelled]:
    """Three small parts of the demo corpus: to train on, to validate on, and to score."""
    dictionary = read_dictionary(BUNDLED / "data/demo/dictionary.json")
    rows = read_rows(BUNDLED / "data/demo/sentences.tsv", dictionary)
    return [with_candidates(part, dictionary) for part in (rows[:48], rows[48:60], rows[60:68])]


def _score_saved_model(folder: Path) -> None:
    try:
        rows = Run.load(folder).score_as_given(demo_splits()[-1].examples)
    except BenchmarkError as error:
        sys.exit(first_line(error))
    (folder / _SCORED_AGAIN).write_text(json.dumps(rows))


if __name__ == "__main__":
    collect_garbage_less()
    _score_saved_model(Path(sys.argv[1]))
