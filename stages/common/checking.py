"""The recipes that a profile asks for now, remembered while nothing about them changes."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from baselines.common.discovery import method_class
from baselines.common.method_options import checked_options, constructor_arguments, plain_options
from benchmark.core.documents import Document
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint
from benchmark.core.recipe import Recipe
from stages.common.imports import ImportScanner, Parsed
from stages.common.profile import Profile
from stages.common.recipes import file_hashes, imported_by, make_recipe
from stages.common.shipped import SHIPPED_FILE, own_code, shipped_recipe

_FIRST_SEEN: dict[str, dict[str, str]] = {}
"""Each method's code when this process imported it. After an edit, that import is out of date."""


class _Checked(Document):
    """What earlier checks found. It saves importing neural methods, and loading their models."""

    FORMAT = "adbench-checked"
    COMPACT = True

    recipes: dict[str, Recipe] = {}
    """Recipes, by a hash of the code, libraries and parameters that each was made from."""
    parsed: dict[str, Parsed] = {}
    loaded: list[str] = []


class RunChecker:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._lasting: dict[str, Recipe] = {}
        self._file, self._earlier = profile.work / "checked.json", _Checked()
        with suppress(BenchmarkError):
            self._earlier = _Checked.read(self._file)
        self.scanner = ImportScanner(self._earlier.parsed)
        self.loaded = set(self._earlier.loaded)
        """The digests of recipes whose pretrained models have been seen to load."""

    def remember(self) -> None:
        now = _Checked(
            recipes=self._lasting, parsed=self.scanner.parsed, loaded=sorted(self.loaded)
        )
        if now != self._earlier:
            now.write(self._file)
            self._earlier = now

    def recipes(self, runs: Sequence[str]) -> dict[str, Recipe]:
        """Each run's recipe. A wrong option raises, and any other fault is noted in the recipe."""
        recipes = {run: self._recipe(run) for run in runs}
        if self._profile.work.parent.exists():
            with suppress(BenchmarkError):  # Another process may be writing it.
                self.remember()
        return recipes

    def _recipe(self, run: str) -> Recipe:
        method, given = self._profile.method(run), parameters_hash(self._profile, run)
        imported = imported_by(method, self.scanner)
        if not own_code(imported.code) and (ours := shipped_recipe(given)) and _holds(ours):
            return ours.model_copy(update={"libraries": imported.libraries})
        key = fingerprint([SHIPPED_FILE], imported, given)
        if f"baselines.{method}" not in sys.modules:
            _FIRST_SEEN.setdefault(method, imported.code)
        recipe = self._earlier.recipes.get(key)
        if not recipe or not _holds(recipe):
            recipe = self._checked(run, method)
            # `input_files` may be computed, so such a method has to be asked each time.
            is_asked_each_time = recipe.fault or hasattr(method_class(method), "input_files")
            if is_asked_each_time or _FIRST_SEEN.get(method) != imported.code:
                return recipe
        return self._lasting.setdefault(key, recipe)

    def _checked(self, run: str, method: str) -> Recipe:
        try:
            constructor_arguments(method)
        except BenchmarkError as error:
            return Recipe(method=method, fault=str(error))
        _, options = self._profile.method_and_options(run)
        try:
            check_options_can_be_saved(method, options)
            return make_recipe(self._profile, run, self.scanner)
        except BenchmarkError as error:
            return Recipe(method=method, fault=str(error))


def _holds(recipe: Recipe) -> bool:
    """Whether the recipe's files are unchanged, and no folder has taken a Hub model's place."""
    models = (str(x["model"]) for x in recipe.options.values() if type(x) is dict and "model" in x)
    folders = [Path(model).as_posix() for model in models if Path(model).is_dir()]
    return file_hashes([*recipe.files, *folders]) == recipe.files


def parameters_hash(profile: Profile, run: str) -> str:
    """A hash of the parameters that a run's recipe is made from."""
    params = profile.params
    shared = [params.get("training"), params["seeds"], params["fusion"]["sentence_weights"]]
    return fingerprint([], repr([params["runs"][run], *shared]))


def check_options_can_be_saved(method: str, options: Mapping[str, Any]) -> None:
    """Refuse options that do not survive JSON, now and not when the trained model is loaded."""
    stored = plain_options(method, checked_options(method, options))
    checked_options(method, stored, f"baselines/{method}.py, with its options stored as JSON")
