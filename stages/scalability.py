"""Train a tower again on the dictionary padded to one Num (the paper's section 6.3)."""

from stages.common.fitting import fit_and_store
from stages.common.profile import Profile


def main(profile: Profile, run: str, num: str) -> None:
    fit_and_store(profile, run, int(num))
