"""The profiles that have stored results."""

from collections.abc import Iterator
from pathlib import Path

from benchmark.report.renderers import markdown
from stages.common.front_page import front_page, read_finished_profiles, write_front_page
from stages.common.opening import open_study, take_inventory, warn_of_gaps
from stages.common.profile import Profile

OVERVIEW_FILE = Path("reports/README.md")


def profiles_with_results() -> Iterator[Profile]:
    def opened(profile: Profile) -> Profile:
        open_study(profile).records  # noqa: B018
        return profile

    return read_finished_profiles(opened)


def warn_of_changed_options(profile: Profile) -> None:
    warn_of_gaps(take_inventory(profile))


def overview() -> str:
    return markdown.render(front_page())


def write_overview() -> None:
    write_front_page()
    print(f"The comparison across data sets is {OVERVIEW_FILE.with_name('index.html')}")
