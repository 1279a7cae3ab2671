"""Choose ContextAD's weight on validation, and keep the whole curve."""

from benchmark.analysis.fusion import FUSION_FILE, choose_weights
from stages.common.opening import open_scores
from stages.common.profile import Profile
from stages.common.schema import read_params


def main(profile: Profile) -> None:
    weights = read_params(profile).fusion.sentence_weights
    choose_weights(open_scores(profile), weights).write(profile.reports / FUSION_FILE)
