"""Choose each fusion's weight on validation, and keep the whole curve."""

from benchmark.analysis.fusion import FUSION_FILE, choose_weights
from stages.opening import Opened
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    opened, weights = Opened(profile), profile.params.fusion.sentence_weights
    opened.write(choose_weights(opened.scores, weights), FUSION_FILE)
