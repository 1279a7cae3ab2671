"""Copy current scores from `work/` to `reports/`, where its own are stale or missing."""

from stages.common.profile import Profile
from stages.common.publishing import publish


def main(profile: Profile) -> None:
    publish(profile)
