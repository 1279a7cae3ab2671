"""Copy finished scores to `reports/`, and note those that are reused."""

from stages.common.profile import Profile
from stages.common.publishing import publish


def main(profile: Profile) -> None:
    publish(profile)
