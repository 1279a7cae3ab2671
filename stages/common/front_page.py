"""Writing `reports/index.html` and `reports/README.md` from every profile's stored results."""

import sys
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from benchmark.analysis.results import RESULTS_FILE, Results
from benchmark.core.errors import BenchmarkError
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from benchmark.report.model import Report
from benchmark.report.output import write_pages
from benchmark.report.overview import Finished, build_overview
from stages.common.profile import Profile, profile_files
from stages.common.schema import read_params

FOLDER = Path("reports")


def front_page() -> Report:
    if not (finished := list(_finished_profiles())):
        raise BenchmarkError("No profile has results. Run `adbench repro`.")
    return build_overview(finished)


def write_front_page() -> None:
    Path("work").mkdir(exist_ok=True)
    with FileLock("work/front-page.lock"):  # every profile's report stage writes it
        write_pages(front_page(), FOLDER)


def _finished_profiles() -> Iterator[Finished]:
    """One profile that cannot be read does not keep the others from being shown."""
    for name, file in profile_files(Path()).items():
        if (FOLDER / name / RESULTS_FILE).exists():
            try:
                key = AnswerKey.read(FOLDER / name / KEY_FILE)
                results = Results.read(FOLDER / name / RESULTS_FILE)
                yield Finished(name, read_params(Profile(file)).report, key, results)
            except BenchmarkError as error:
                print(f"Left out {name}: {error}", file=sys.stderr)
