"""Choose each fusion's weight on validation, and keep the whole curve."""

from benchmark.analysis.fusion import FUSION_FILE, choose_weights
from stages.common.opening import open_scores, take_inventory
from stages.common.profile import Profile


def main(profile: Profile) -> None:
    inventory = take_inventory(profile)
    fusion = choose_weights(
        open_scores(profile, inventory), inventory.params.fusion.sentence_weights
    )
    fusion.based_on(inventory.basis).write(profile.reports / FUSION_FILE)
