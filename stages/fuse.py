"""Choose each fusion's weight on validation, and keep the whole curve."""

from benchmark.analysis.fusion import FUSION_FILE
from stages.opening import Opened
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    (opened := Opened(profile)).write(opened.choose_weights(), FUSION_FILE)
