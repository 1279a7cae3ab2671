"""Which stages `adbench repro --reuse` leaves out, because their published scores will do."""

from collections.abc import Container

from baselines.common.method_options import same_options
from benchmark.core.recipe import Recipe
from benchmark.core.run_files import TrainingRecord
from stages.common.imports import ImportScanner
from stages.common.inventory import Inventory, RunStage, run_stages
from stages.common.profile import Profile
from stages.common.publishing import current_recipe, publish

_SHARED_CODE = ("benchmark.", "stages.", "baselines.common.neural.")


def reusable_stages(profile: Profile) -> set[str]:
    """The data has to be prepared, and the recipes written."""
    publish(profile)
    inventory = Inventory(profile, lambda num: _data_hash(profile, num))
    shared = ImportScanner().scan(["stages.train"]).code

    def will_do(stage: RunStage) -> bool:
        record, recipe = inventory.records.get(stage.run), current_recipe(profile, stage)
        if not record or str(stage) in inventory.gaps.missing or not _same_options(record, recipe):
            return False
        # The author of a method expects an edit to it to count.
        was_trained_here = profile.output_folder("train", stage.run).exists()
        is_edited = record.recipe and _own(record.recipe, shared) != _own(recipe, shared)
        return not (was_trained_here and is_edited)

    reusable = set(filter(will_do, run_stages(inventory.params)))
    # Sensitivity needs the model, so it and training are reused together or not at all.
    return {
        str(stage)
        for stage in reusable
        if stage.kind == "scalability"
        or {RunStage("train", stage.run), RunStage("sensitivity", stage.run)} <= reusable
    }


def _data_hash(profile: Profile, num: int) -> str | None:
    return profile.data.hash(num) if profile.data.dictionary_file(num).exists() else None


def _same_options(record: TrainingRecord, recipe: Recipe) -> bool:
    if recipe.fault or (record.method, record.train_share) != (recipe.method, recipe.train_share):
        return False
    if record.recipe and record.recipe.files != recipe.files:
        return False
    return record.options == recipe.options or same_options(
        record.method, record.options, recipe.options
    )


def _own(recipe: Recipe, of_every_run: Container[str]) -> dict[str, str]:
    """The method's file and its helper modules."""
    modules = (name for name in recipe.code if not name.startswith(_SHARED_CODE))
    return {name: recipe.code[name] for name in modules if name not in of_every_run}
