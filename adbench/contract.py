"""The checks behind `adbench check`, which the test suite runs over every method."""

import math
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from adbench.profiles import profile_files
from adbench.workspace import BUNDLED
from baselines.common.run import Run, constructor_arguments
from baselines.common.settings import Pretrained
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Example, Scores
from benchmark.core.splits import with_candidates
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from stages.common.profile import Profile
from stages.schema import read_params

SEED = 7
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
    arguments, options = constructor_arguments(method), {}
    for profile in chain([preferred], map(Profile, profile_files(Path()).values())):
        if runs := [
            name for name, run in read_params(profile).runs.items() if run.method == method
        ]:
            options = profile.method_and_options(runs[0])[1]
            break
    if "encoder" in arguments and arguments["encoder"].annotation is Pretrained:
        options["encoder"] = SMALL_ENCODER
    if "training" in arguments:
        options["training"] = options.get("training", {}) | BRIEF_TRAINING
    return options


class Contract:
    """A method, trained on a few examples of the demo corpus, and what must hold for it."""

    def __init__(self, name: str, options: Mapping[str, Any]) -> None:
        self._name, self._options = name, options
        demo = BUNDLED / "data" / "demo"
        dictionary = read_dictionary(demo / "dictionary.json")
        rows = read_rows(demo / "sentences.tsv", dictionary)
        self._train = with_candidates(rows[:48], dictionary)
        self._validation = with_candidates(rows[48:60], dictionary)
        self._examples = with_candidates(rows[60:68], dictionary).examples

    def checks(self) -> Iterator[tuple[str, Callable[[], str | None]]]:
        """Each check raises `BenchmarkError`, or returns why it does not apply, or None."""
        yield "one finite score per candidate", self._scores_are_finite
        yield "the same scores from the same seed", self._is_repeatable
        yield "no dependence on candidate order", self._ignores_order
        yield "unseen acronyms and senses", self._takes_the_unseen
        yield "candidates are scored independently", self._is_independent
        yield "save and load", self._survives_saving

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
        _ = self._scores  # `Run` refuses anything else

    def _is_repeatable(self) -> None:
        again = self._fitted().score_as_given(self._examples)
        self._expect(again, "after a second fit. Draw random numbers from the `seed` argument")

    def _ignores_order(self) -> str | None:
        if self._run.wants_dictionary_order:
            return "it declares wants_dictionary_order"
        backwards = [replace(e, candidates=e.candidates[::-1]) for e in self._examples]
        rows = [row[::-1] for row in self._run.score_as_given(backwards)]
        self._expect(rows, "with the candidates reversed")
        return None

    def _takes_the_unseen(self) -> None:
        self._run.score_as_given([*UNSEEN, *self._with_a_new_sense()])

    def _is_independent(self) -> str | None:
        if not self._run.scores_candidates_independently:
            return "it does not declare scores_candidates_independently"
        rows = [row[:-1] for row in self._run.score_as_given(self._with_a_new_sense())]
        self._expect(rows, "beside one more candidate. Remove scores_candidates_independently")
        return None

    def _survives_saving(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            self._run.save(Path(folder))
            rows = Run.load(Path(folder)).score_as_given(self._examples)
        self._expect(rows, "after saving and loading")

    def _with_a_new_sense(self) -> list[Example]:
        return [replace(e, candidates=(*e.candidates, "an unheard sense")) for e in self._examples]

    def _expect(self, rows: Sequence[Scores], when: str) -> None:
        for example, expected, got in zip(self._examples, self._scores, rows, strict=True):
            for sense, first, second in zip(example.candidates, expected, got, strict=True):
                if not math.isclose(first, second, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
                    raise BenchmarkError(
                        f"{sense!r} in {example.id} scored {first:.6g}, but {second:.6g} {when}."
                    )
