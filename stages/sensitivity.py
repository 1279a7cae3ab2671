"""Score a trained model on padded dictionaries that it never saw (the paper's section 6.2)."""

from baselines.common.run import Run
from benchmark.core.files import replacing_folder
from benchmark.core.stored import SCORES_FILE, StoredScores
from stages.common.fitting import score_splits
from stages.common.profile import Profile


def main(profile: Profile, name: str) -> None:
    nums: list[int] = profile.params["padding"]["nums"]
    sets = []
    if nums:
        run = Run.load(profile.model_folder(name))
        # Padding is nested, so the largest dictionary's scores hold those of every smaller one.
        for num in nums[-1:] if run.scores_candidates_independently else nums:
            sets += score_splits(run, profile.data, num)
    with replacing_folder(profile.results_folder("sensitivity", name)) as folder:
        StoredScores(sets=sets).write(folder / SCORES_FILE)
