"""Reading the identity of the scores in a stage's folder, whichever version stored them."""

from contextlib import suppress
from pathlib import Path

from benchmark.core.documents import Document, Record
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint
from benchmark.core.recipe import Recipe
from benchmark.core.run_files import (
    RECIPE_FILE,
    RECORD_FILE,
    StoredScores,
    TrainingRecord,
    scores_file,
)
from benchmark.core.standing import Identity, Standing, standing
from stages.common.shipped import with_identity


class _Heading(Record):
    num: int
    data_hash: str


class _Headings(Document):
    """`StoredScores` without the numbers, which take most of the time to read."""

    FORMAT = StoredScores.FORMAT

    sets: list[_Heading]


def standing_in(folder: Path, wanted: Identity, unrecorded: Recipe | None = None) -> Standing:
    """The standing of the scores in a folder.

    `unrecorded` stands for the recipe of scores that an earlier version stored without one.
    """
    try:
        return standing(_identity_in(folder, wanted, unrecorded), wanted)
    except BenchmarkError as error:
        return Standing("missing", str(error))


def record_in(folder: Path) -> TrainingRecord | None:
    with suppress(BenchmarkError):
        return TrainingRecord.read(folder / RECORD_FILE)
    return None


def recipe_of(record: TrainingRecord, wanted: Recipe) -> Recipe:
    """The record's recipe. Version 0.1 stored none, so its code is taken to be wholly ours."""
    if record.recipe:
        return record.recipe
    seeds = [fit.seed for fit in record.fits]
    recipe = Recipe(method=record.method, options=record.options, seeds=seeds)
    if Path("stages/schema.py").exists():  # That version still runs here, and DVC watches its code.
        return recipe.model_copy(update={"code": wanted.code, "files": wanted.files})
    return recipe


def _identity_in(folder: Path, wanted: Identity, recipe: Recipe | None) -> Identity | None:
    if not scores_file(folder).exists():
        return None
    hashes = {part.num: part.data_hash for part in _Headings.read(scores_file(folder)).sets}
    if (folder / RECIPE_FILE).exists():
        recipe = Recipe.read(folder / RECIPE_FILE)
    elif not recipe:
        record = TrainingRecord.read(folder / RECORD_FILE)
        if record.scores_hash not in (None, fingerprint([scores_file(folder)])):
            raise BenchmarkError(f"{folder} holds other scores than its {RECORD_FILE} recorded")
        recipe = recipe_of(record, wanted.recipe)
    return Identity(with_identity(recipe), hashes)
