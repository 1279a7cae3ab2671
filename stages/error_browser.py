"""Write the error browser. It quotes the data, so git ignores it."""

from benchmark.core.files import write_text
from benchmark.report.error_browser import error_browser
from benchmark.report.report_params import ERRORS_FILE
from stages.opening import Opened
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    opened = Opened(profile)
    page = error_browser(profile.params.report.title, opened.test_split(), opened.judge)
    write_text(profile.reports / ERRORS_FILE, page)
