"""The stored tries of searches: settings of a method, each with its validation scores."""

from typing import Any

from benchmark.core.documents import Document, Record
from benchmark.core.metrics import Metrics
from benchmark.core.recipe import Recipe
from stages.parameters.profile import Profile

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
    recipe: Recipe = Recipe()


class Tries(Document):
    FORMAT = "adbench-search"
    COMPACT = True

    tries: list[Try] = []


def stored_tries(profile: Profile) -> list[Try]:
    files = [profile.reports / TRIES_FILE, *sorted(profile.reports.glob("runs/search/*/*.json"))]
    return [each for file in files if file.exists() for each in Tries.read(file).tries]
