"""The stored tries of searches: settings of a method, each with its validation scores."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from benchmark.core.documents import Document, Record
from benchmark.core.metrics import Metrics
from benchmark.core.prepared import UNPADDED
from benchmark.core.recipe import Recipe
from benchmark.core.standing import Identity
from stages.common.profile import Profile

TRIES_FILE = "search.json"
"""The file for the tries of search.yaml. Any other try has its own, so that branches merge."""


class Try(Record):
    method: str
    options: dict[str, Any]
    seed: int
    data_hash: str
    validation: Metrics
    f1_by_step: list[tuple[int, float]]
    cpu_seconds: float
    hardware: str
    commit: str | None
    code: str | None = None
    """Version 0.2's hash of the code, which no later version can check."""
    recipe: Recipe | None = None

    def identity(self) -> Identity:
        """The try's identity. One without a recipe or a hash counts as made by shipped code."""
        earlier = Recipe(
            method=self.method,
            options=self.options,
            seeds=[self.seed],
            behaviour=None if self.code else 1,
        )
        return Identity(self.recipe or earlier, {UNPADDED: self.data_hash})


class Tries(Document):
    FORMAT = "adbench-search"
    COMPACT = True

    tries: list[Try] = []


def own_file(profile: Profile, wanted: Identity) -> Path:
    name = f"{wanted.recipe.digest}-{wanted.data_hashes[UNPADDED]}.json"
    return profile.reports / "runs/search" / wanted.recipe.method / name


def stored_tries(profile: Profile) -> list[Try]:
    files = [profile.reports / TRIES_FILE, *sorted(profile.reports.glob("runs/search/*/*.json"))]
    return [each for file in files if file.exists() for each in Tries.read(file).tries]


def count_tries(
    tries: Iterable[Try], recipes: Mapping[str, Recipe], data_hash: str
) -> dict[str, int]:
    """Each run's number of tries: all those of its method and encoder on this data."""
    made = [(t.method, t.options.get("encoder")) for t in tries if t.data_hash == data_hash]
    counts = {run: made.count((r.method, r.options.get("encoder"))) for run, r in recipes.items()}
    return {run: count for run, count in counts.items() if count}
