"""Score a trained model on padded dictionaries that it never saw (the paper's section 6.2)."""

from baselines.common.run import Run
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import replacing_folder
from benchmark.core.run_files import RECIPE_FILE, StoredScores
from benchmark.core.standing import Identity
from stages.common.fitting import score_splits
from stages.common.profile import Profile
from stages.common.recipes import HeldRecipe
from stages.common.stored import standing_in


def main(profile: Profile, name: str) -> None:
    nums: list[int] = profile.params["padding"]["nums"]
    held, sets = HeldRecipe(profile, name, first_seed=True), []
    recipe = held.recipe
    trained = standing_in(profile.output_folder("train", name), Identity(recipe, {}))
    if trained.state == "stale":
        raise BenchmarkError(f"The model of {name} is stale ({trained.reason}). Train it first.")
    if nums:
        run = Run.load(profile.model_folder(name))
        recipe = recipe.model_copy(update={"nested": run.scores_candidates_independently})
        for num in nums[-1:] if recipe.nested else nums:
            sets += score_splits(run, profile.data, num)
    held.confirm()
    for folder in (profile.output_folder, profile.results_folder):
        with replacing_folder(folder("sensitivity", name)) as draft:
            StoredScores(sets=sets).store(draft, compact=profile.compact_scores)
            recipe.write(draft / RECIPE_FILE)
