"""Train one run, save its model, and store its validation and test scores."""

from benchmark.core.splits import UNPADDED
from stages.common.fitting import fit_and_store
from stages.common.profile import Profile


def main(profile: Profile, run: str) -> None:
    fit_and_store(
        profile,
        run,
        num=UNPADDED,
        seeds=profile.seeds,
        results=profile.results_folder("train", run),
        model=profile.model_folder(run),
    )
