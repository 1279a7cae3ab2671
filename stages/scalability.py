"""Train a tower again on the dictionary padded to one Num (the paper's section 6.3)."""

from stages.parameters.profile import Profile, RunStage
from stages.train import Training


def main(profile: Profile, run: str, num: str) -> None:
    Training(profile, RunStage("scalability", run, int(num))).store()
