"""Score a trained model on padded dictionaries that it never saw (the paper's section 6.2)."""

from baselines.common.run import Run
from benchmark.core.files import replacing_folder
from benchmark.core.run_files import RECIPE_FILE, SCORES_FILE, StoredScores
from stages.common.fitting import score_splits
from stages.common.profile import Profile
from stages.common.recipes import HeldRecipe


def main(profile: Profile, name: str) -> None:
    nums: list[int] = profile.params["padding"]["nums"]
    held, sets = HeldRecipe(profile, name, first_seed=True), []
    if nums:
        run = Run.load(profile.model_folder(name))
        # Padding is nested, so the largest dictionary's scores hold those of every smaller one.
        for num in nums[-1:] if run.scores_candidates_independently else nums:
            sets += score_splits(run, profile.data, num)
    held.confirm()
    for folder in (profile.output_folder, profile.results_folder):
        with replacing_folder(folder("sensitivity", name)) as draft:
            StoredScores(sets=sets).write(draft / SCORES_FILE)
            held.recipe.write(draft / RECIPE_FILE)
