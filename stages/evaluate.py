"""Compute every metric, interval, test and verdict from the stored scores."""

from benchmark.analysis.evaluation import evaluate
from benchmark.analysis.results import METRICS_FILE, RESULTS_FILE, VALIDATION_FILE
from benchmark.core.errors import warn_once
from benchmark.core.files import write_json, write_text
from benchmark.report.curves import curve_files
from stages.opening import Opened
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    results = evaluate((opened := Opened(profile)).judge)
    if results.suspects:
        warn_once(results.describe_suspects())
    curves = curve_files(opened.judge, results)
    opened.write(results, RESULTS_FILE)
    for split, file in (("test", METRICS_FILE), ("validation", VALIDATION_FILE)):
        entries = {name: run.official(split) for name, run in results.runs.items()}
        write_json(
            profile.reports / file, {name: entry for name, entry in entries.items() if entry}
        )
    for name, text in curves.items():
        write_text(profile.reports / "plots" / name, text)
