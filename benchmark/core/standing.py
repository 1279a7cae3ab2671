"""The one rule for whether a stored score counts. It reads no file."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from benchmark.core.recipe import Recipe


class Identity(NamedTuple):
    """What a stage's scores were made from, or what the workspace would make them from now."""

    recipe: Recipe
    data_hashes: Mapping[int, str | None]
    """A hash of the examples and candidates, by Num."""


class Standing(NamedTuple):
    state: Literal["current", "stale", "missing"]
    reason: str = ""

    @property
    def is_current(self) -> bool:
        return self.state == "current"


def standing(stored: Identity | None, wanted: Identity) -> Standing:
    if stored is None:
        return Standing("missing", "no scores are stored")
    if fault := stored.recipe.fault or wanted.recipe.fault:
        return Standing("stale", fault.partition("\n")[0].rstrip("."))
    if changed := stored.recipe.differences(wanted.recipe):
        return Standing("stale", f"changed since it was trained: {', '.join(changed)}")
    is_nested = stored.recipe.nested
    if is_nested is None:  # Records of version 0.2 lack this. Scores at a single Num imply it.
        is_nested = wanted.recipe.nested and len(stored.data_hashes) == 1
    nums = sorted(wanted.data_hashes)[-1 if is_nested else 0 :]
    if any(stored.data_hashes.get(num, "") != wanted.data_hashes[num] for num in nums):
        return Standing("stale", "it holds scores for other data or padding than the profile has")
    return Standing("current")
