"""Score a trained model on padded dictionaries that it never saw (the paper's section 6.2)."""

from baselines.common.run import Run
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import replacing_folder, write_json
from stages.identity.attempt import Attempt, store
from stages.identity.recipes import Today, recipe_in
from stages.parameters.profile import Profile, RunStage
from stages.train import Training, score_splits


def main(profile: Profile, name: str) -> None:
    attempt, nums, sets = Attempt(profile, name), profile.nums_of(name), []
    if trained := recipe_in(profile.output_folder(RunStage("train", name))):
        if changed := trained.changes(Today(profile).of(trained, name)):
            raise BenchmarkError(f"The model of {name} is stale ({changed[0]}). Train it first.")
        attempt.adopt(trained)
    is_nested = attempt.asked.nested
    if nums:
        with attempt.reads.watching():
            run = Run.load(profile.model_folder(name))
        is_nested = run.scores_independently
        for num in nums[-1:] if is_nested else nums:
            sets += score_splits(attempt, run, profile.data, num)
    recipe = attempt.recipe(attempt.asked.seeds[:1], {part.num: part.data_hash for part in sets})
    attempt.confirm(recipe)
    with replacing_folder(profile.output_folder(RunStage("sensitivity", name))) as draft:
        made = recipe.model_copy(update={"nested": is_nested})
        store(draft, made, sets, profile.params.compact_scores)
    retrainings = profile.retrained_with(name)
    # DVC warns of an output folder that is empty.
    write_json(profile.retrained_folder(name) / "nums.json", [x.num for x in retrainings])
    for stage in retrainings:
        Training(profile, stage).store()
