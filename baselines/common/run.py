"""A method with its options: the one place that calls methods and holds them to the contract.

docs/adding-a-method.md states the contract, with the members that a method may have.
"""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from baselines.common.attributes import load_attributes, save_attributes
from baselines.common.discovery import (
    blaming,
    checked_options,
    constructor_arguments,
    method_class,
    plain_options,
)
from benchmark.core.documents import Document
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.run_files import Details

MODEL_FILE, DICTIONARY_FILE = "model.json", "dictionary.json"


class SavedModel(Document):
    """Says how to rebuild the method whose state lies beside this file."""

    FORMAT = "adbench-model"

    method: str
    options: dict[str, Any]
    seed: int


class Run:
    """A method, built with its options.

    Callers pass candidates in the dictionary's order and get scores in it. The method gets them
    shuffled, because that order gives the answer away.
    """

    def __init__(
        self, name: str, options: Mapping[str, Any], seed: int, checkpoints: Path | None = None
    ) -> None:
        checked = checked_options(name, options)
        self.name, self.seed = name, seed
        self.options = plain_options(name, checked)
        supplied = {"seed": seed, "checkpoints": checkpoints}
        wanted = {key: supplied[key] for key in constructor_arguments(name) if key in supplied}
        with blaming(name, "the constructor"):
            self.method: Any = method_class(name)(**dict(checked), **wanted)

    @property
    def keeps_order(self) -> bool:
        return bool(getattr(self.method, "wants_dictionary_order", False))

    @property
    def scores_independently(self) -> bool:
        return bool(getattr(self.method, "scores_candidates_independently", False))

    @property
    def scoring_options(self) -> Sequence[str]:
        return getattr(self.method, "scoring_options", ())

    def load_pretrained(self) -> None:
        with blaming(self.name, "load_pretrained"):
            getattr(self.method, "load_pretrained", lambda: None)()

    def fit(self, train: Labelled, validation: Labelled) -> None:
        if not self.keeps_order:
            train, validation = train.shuffled(), validation.shuffled()
        with blaming(self.name, "fit"):
            self.method.fit(train, validation)

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        shown = examples if self.keeps_order else [e.shuffled() for e in examples]
        rows = self.score_as_given(shown)
        by_sense = (
            dict(zip(e.candidates, row, strict=True)) for e, row in zip(shown, rows, strict=True)
        )
        return [[row[s] for s in e.candidates] for e, row in zip(examples, by_sense, strict=True)]

    def score_as_given(self, examples: Sequence[Example]) -> list[Scores]:
        """Score without hiding the candidates' order."""
        if not examples:
            return []
        with blaming(self.name, "score"):
            rows = self.method.score(given := list(examples))
            before, after = list(map(id, examples)), list(map(id, given))
            if before != after and sorted(before) == sorted(after):
                raise BenchmarkError(
                    "score reordered the list of examples that it was given, so its scores would "
                    "go to the wrong ones. Sort a copy, and return the scores in the given order."
                )
            count = len(rows) if hasattr(rows, "__len__") else type(rows).__name__
            if count != len(examples):
                raise BenchmarkError(
                    f"expected a list of scores for each of {len(examples)} examples, got {count}."
                )
            return [_checked_row(e, row) for e, row in zip(examples, rows, strict=True)]

    def details(self) -> Details:
        with blaming(self.name, "details"):
            return Details.model_validate(getattr(self.method, "details", Details)())

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        with blaming(self.name, "save"):
            if hasattr(self.method, "save"):
                self.method.save(folder)
            else:
                save_attributes(vars(self.method), folder)
        SavedModel(method=self.name, options=self.options, seed=self.seed).write(
            folder / MODEL_FILE
        )

    @classmethod
    def load(cls, folder: Path, *, anywhere: bool = False) -> "Run":
        """Load a saved model. With `anywhere`, use this machine's best device and not its own."""
        saved = SavedModel.read(folder / MODEL_FILE)
        options = dict(saved.options)
        if anywhere and isinstance(options.get("training"), dict):
            options["training"] |= {"device": "auto", "precision": "auto", "threads": None}
        run = cls(saved.method, options, saved.seed)
        run.restore(folder)
        return run

    def restore(self, folder: Path) -> None:
        """Take over what a saved model has learned."""
        with blaming(self.name, "load"):
            if hasattr(self.method, "load"):
                self.method.load(folder)
            else:
                vars(self.method).update(load_attributes(folder))


def _checked_row(example: Example, row: Any) -> Scores:
    try:
        scores = [] if isinstance(row, Mapping | str) else [float(score) for score in row]
    except (TypeError, ValueError):
        scores = []
    if len(scores) != len(example.candidates) or not all(map(math.isfinite, scores)):
        raise BenchmarkError(
            f"expected {len(example.candidates)} finite scores for example {example.id}, "
            f"one per candidate, got {row!r:.120}."
        )
    return scores
