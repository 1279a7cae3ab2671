"""Copy current scores from `work/` to `reports/`, where that has none."""

from stages.common.profile import Profile
from stages.common.publishing import publish


def main(profile: Profile) -> None:
    publish(profile)
