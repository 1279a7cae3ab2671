"""Checking each run before any is trained, and not again while nothing about it changes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from baselines.common.discovery import method_class
from baselines.common.method_options import checked_options, constructor_arguments, plain_options
from benchmark.core.documents import Document
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint
from benchmark.core.recipe import Recipe
from benchmark.core.run_files import RECORD_FILE, TrainingRecord
from stages.common.imports import ImportScanner, Parsed
from stages.common.models import load_models
from stages.common.profile import Profile
from stages.common.recipes import file_hashes, imported_by, make_recipe


class _Checked(Document):
    """Importing a neural method takes seconds, and checking its model needs the network."""

    FORMAT = "adbench-checked"
    COMPACT = True

    recipes: dict[str, Recipe] = {}
    """By a hash of the code, libraries and parameters that each was made from."""
    parsed: dict[str, Parsed] = {}


class RunChecker:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._lasting: dict[str, Recipe] = {}
        self._file, self._earlier = profile.work / "checked.json", _Checked()
        self._declaring: set[str] = set()
        """Runs with `input_files`, which may be computed, and so have to be asked each time."""
        with suppress(BenchmarkError):
            self._earlier = _Checked.read(self._file)
        self.scanner = ImportScanner(self._earlier.parsed)

    def remember(self) -> None:
        _Checked(recipes=self._lasting, parsed=self.scanner.parsed).write(self._file)

    def recipes(self, runs: Sequence[str]) -> dict[str, Recipe]:
        """A wrong option stops the profile. Any other fault is noted in its run's recipe."""
        keys = {run: self._key(run) for run in runs}
        recipes = {run: self._remembered(keys[run]) or self._checked(run) for run in runs}
        lasting = [run for run in runs if not recipes[run].fault and run not in self._declaring]
        self._lasting = {keys[run]: recipes[run] for run in lasting}
        return recipes

    def _key(self, run: str) -> str:
        params = self._profile.params
        given = repr([params["runs"][run], params["training"], params["seeds"]])
        return fingerprint([], imported_by(self._profile.method(run), self.scanner), given)

    def _remembered(self, key: str) -> Recipe | None:
        recipe = self._earlier.recipes.get(key)
        return recipe if recipe and file_hashes(recipe.files) == recipe.files else None

    def _checked(self, run: str) -> Recipe:
        method = self._profile.method(run)
        try:
            constructor_arguments(method)
        except BenchmarkError as error:
            return Recipe(method=method, fault=str(error))
        if hasattr(method_class(method), "input_files"):
            self._declaring.add(run)
        _, options = self._profile.method_and_options(run)
        try:
            check_options_can_be_saved(method, options)
            recipe = make_recipe(self._profile, run, self.scanner)
            if not self._has_worked_before(run, recipe):
                load_models(method, options)
            return recipe
        except BenchmarkError as error:
            return Recipe(method=method, fault=str(error))

    def _has_worked_before(self, run: str, recipe: Recipe) -> bool:
        """Then `--reuse` need not download its model, and training checks the model anyway."""
        with suppress(BenchmarkError):
            record = TrainingRecord.read(self._profile.results_folder("train", run) / RECORD_FILE)
            models = [
                [
                    value
                    for value in each.options.values()
                    if isinstance(value, dict) and "model" in value
                ]
                for each in (record, recipe)
            ]
            return record.method == recipe.method and models[0] == models[1] and not recipe.files
        return False


def check_options_can_be_saved(method: str, options: Mapping[str, Any]) -> None:
    """Otherwise the fault would show only when the trained model is loaded."""
    stored = plain_options(method, checked_options(method, options))
    checked_options(method, stored, f"baselines/{method}.py, with its options stored as JSON")
