"""Choose ContextAD's weight on validation, and keep the whole curve."""

from benchmark.analysis.fusion import FUSION_FILE, choose_weights
from stages.common.profile import Profile
from stages.opening import open_store
from stages.schema import read_params


def main(profile: Profile) -> None:
    weights = read_params(profile).fusion.sentence_weights
    choose_weights(open_store(profile), weights).write(profile.reports / FUSION_FILE)
