"""Train one run, save its model, and store its validation and test scores."""

from stages.common.fitting import fit_and_store
from stages.common.profile import Profile


def main(profile: Profile, run: str) -> None:
    fit_and_store(profile, run)
