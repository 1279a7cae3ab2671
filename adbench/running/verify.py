"""Whether a fresh run gives the committed results."""

import json
import os
import shutil
from contextlib import chdir
from pathlib import Path

from adbench.running.pipeline import Pipeline
from adbench.starting.new_workspace import copy_pipeline
from benchmark.analysis.results import METRICS_FILE, RESULTS_FILE
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.run_files import record_in
from benchmark.data.sources import DOWNLOADS
from stages import publish
from stages.identity.inventory import Inventory
from stages.identity.machine import git
from stages.parameters.profile import Profile

Figures = dict[tuple[str, str], float]
"""Scores, by run and metric."""
MOST_SHOWN = 20


def is_reproduced(
    profile: Profile, jobs: int | None, tolerance: float | None, *, here: bool
) -> bool:
    tolerance = profile.params.evaluation.tolerance if tolerance is None else tolerance
    committed, stored = _figures(profile, committed=True), _figures(profile)
    references = {"committed": committed} if committed else {}
    if stored and stored != committed and not here:
        references["stored, uncommitted"] = stored
    if not references:
        raise BenchmarkError(f"{profile.reports} has no committed results to compare with.")
    _stay_on_the_cpu_if_they_did(profile)
    fresh = _run(profile, jobs) if here else _run_from_scratch(profile, jobs)
    verdicts = [_compare(fresh, figures, name, tolerance) for name, figures in references.items()]
    return all(verdicts)


def _stay_on_the_cpu_if_they_did(profile: Profile) -> None:
    """Hide any GPU if the stored scores came from a CPU.

    Its mixed precision would move them by more than the tolerance.
    """
    records = filter(None, map(record_in, profile.reports.glob("runs/train/*")))
    devices = {fit.details.device for record in records for fit in record.fits}
    if devices <= {None, "cpu"} and not profile.params.needs_gpu:
        os.environ["CUDA_VISIBLE_DEVICES"] = ""


def _run(profile: Profile, jobs: int | None) -> Figures:
    """Run the profile, and return its scores. DVC trains each run that it has not made here."""
    (pipeline := Pipeline(profile)).reproduce(["publish"], jobs=jobs)
    publish.main(profile, always=True)  # Or restored scores would be compared with themselves.
    pipeline.reproduce(["evaluate"])
    return _figures(profile)


def _run_from_scratch(profile: Profile, jobs: int | None) -> Figures:
    """Run the profile in a copy without results. After an interruption, it goes on from there."""
    params, scratch = profile.params, profile.work / "verify"
    inputs = [params.data.folder, params.padding.folder, str(DOWNLOADS)]
    inputs += [external.file for external in params.predictions.values()]
    inputs += [file for run in profile.runs for file in Inventory(profile).own_files(run)]
    copy_pipeline(Path(), scratch, *(path for path in set(inputs) if not Path(path).is_absolute()))
    with chdir(scratch):
        figures = _run(profile, jobs)
    shutil.rmtree(scratch)
    return figures


def _compare(fresh: Figures, reference: Figures, name: str, tolerance: float) -> bool:
    gaps = {key: abs(fresh[key] - reference[key]) for key in reference if key in fresh}
    faults = [
        f"{' '.join(key)}: {name} {reference[key]:.2f}, fresh {fresh[key]:.2f}"
        for key, gap in gaps.items()
        if not gap <= tolerance
    ]
    for side, other, title in ((reference, fresh, name), (fresh, reference, "fresh")):
        runs = dict.fromkeys(key[0] for key in side if (key[0], "f1") not in other)
        faults += [f"{run}: only the {title} results have it" for run in runs]
    print(*faults[:MOST_SHOWN], sep="\n")
    verdict, widest = "NOT reproduced" if faults else "Reproduced", max(gaps.values(), default=0)
    print(
        f"{verdict}: {len(gaps)} figures differ from the {name} ones by at most {widest:.2f} "
        f"points; the tolerance is {tolerance:g}."
    )
    return not faults


def _figures(profile: Profile, *, committed: bool = False) -> Figures:
    """`metrics.json`, and F1 and accuracy at each Num of both experiments."""
    metrics, results = (
        git("show", f"HEAD:./{file}") if committed else file.exists() and file.read_bytes()
        for file in (profile.reports / METRICS_FILE, profile.reports / RESULTS_FILE)
    )
    try:
        figures = {
            (run, metric): float(value)
            for run, values in json.loads(metrics or "{}").items()
            for metric, value in values.items()
        }
        return figures | {
            (run, f"{metric}, {sweep} at Num = {num}"): float(values[metric])
            for run, result in (json.loads(results)["runs"] if results else {}).items()
            for sweep in ("padded", "retrained")
            for num, values in result[sweep].items()
            for metric in ("f1", "accuracy")
        }
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        cause = first_line(error)
        raise BenchmarkError(f"The results in {profile.reports} are damaged: {cause}.") from None
