"""Write the error browser. It quotes the data, so git ignores it."""

from benchmark.core.files import write_text
from benchmark.report.error_browser import error_browser
from stages.common.opening import open_judge, open_test_split
from stages.common.profile import Profile
from stages.common.schema import read_params


def main(profile: Profile) -> None:
    title = read_params(profile).report.title
    page = error_browser(title, open_test_split(profile), open_judge(profile))
    write_text(profile.reports / "errors.html", page)
