"""Marks of the stages that failed, so that a report can call them so."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmark.core.errors import BenchmarkError
from benchmark.core.files import write_text
from benchmark.core.recipe import Recipe
from stages.common.profile import Profile
from stages.common.recipes import predictions_recipe


@contextmanager
def marking_failure(profile: Profile, kind: str, run: str, *num: str) -> Iterator[None]:
    mark = _mark(profile, f"{kind}@{'-'.join([run, *num])}")
    mark.unlink(missing_ok=True)
    try:
        yield
    except Exception:
        with suppress(BenchmarkError, KeyError):
            recipe = (
                predictions_recipe(profile.params["predictions"][run]["file"])
                if kind == "predictions"
                else Recipe.read(profile.recipe_file(run))
            )
            write_text(mark, recipe.digest)
        raise


def has_failed(profile: Profile, stage: str, recipe: Recipe) -> bool:
    """Whether the stage's last attempt failed, and was with this recipe."""
    return (mark := _mark(profile, stage)).exists() and mark.read_text() == recipe.digest


def _mark(profile: Profile, stage: str) -> Path:
    return profile.work / "failed" / stage
