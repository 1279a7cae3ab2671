"""Commands that run a study and show its results."""

import json
import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from adbench.commands.options import AsJson, Jobs, ProfileName
from adbench.profiles import DEFAULT, enter_profile, profile_files, require_workspace
from benchmark.core.errors import BenchmarkError


def init(folder: Annotated[Path, Argument(help="A new or empty folder.")]) -> None:
    """Make a workspace from the installed package."""
    from adbench.starting.new_workspace import make_workspace

    make_workspace(folder)
    print(f"Made a workspace in {folder}. Go there and run `dvc repro` for the demo.")


def upgrade() -> None:
    """Take version 0.1's copy of the library out of this workspace. Nothing is deleted."""
    from adbench.starting.upgrade import SET_ASIDE, upgrade_workspace

    os.chdir(require_workspace())
    for file in upgrade_workspace():
        print(f"You edited or added {file}. It is kept, but no longer takes effect.")
    print(
        f"Moved the library's copy to {SET_ASIDE}/. Your methods, data and results are as they "
        "were.\n`adbench repro --reuse` keeps the stored scores and models; without --reuse, every "
        "run is trained again."
    )


def fetch(profile: ProfileName = DEFAULT) -> None:
    """Download a profile's data and models, so that it then runs without a network."""
    from adbench.running.fetching import fetch_profile

    fetch_profile(enter_profile(profile))


def repro(
    stages: Annotated[list[str] | None, Argument(help="Stop after these, such as pad.")] = None,
    profile: ProfileName = DEFAULT,
    jobs: Jobs = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Train on this Ray cluster.")] = None,
    estimate: Annotated[bool, Option("--estimate", help="Only predict time and disk use.")] = False,
    reuse: Annotated[
        bool, Option("--reuse", help="Train only the runs that have no stored scores.")
    ] = False,
) -> None:
    """Run a profile's stale stages with DVC."""
    from adbench.running.pipeline import Pipeline

    pipeline = Pipeline(enter_profile(profile))
    if stages and stages[0] in profile_files(Path()):
        raise BenchmarkError(f"{stages[0]} is a profile. Write --profile {stages[0]}.")
    if estimate:
        from adbench.running.estimate import print_estimate

        print_estimate(pipeline, stages or [], reuse=reuse)
        return
    pipeline.reproduce(stages or [], jobs=jobs, ray_address=ray, reuse=reuse)


def report(profile: ProfileName = DEFAULT) -> None:
    """Rebuild a profile's report from its stored scores. Exits 1 if some are missing."""
    import stages.evaluate
    import stages.fuse
    import stages.publish
    import stages.report
    from adbench.showing.finished_profiles import warn_of_changed_options
    from stages.common.opening import take_inventory

    chosen = enter_profile(profile)
    if (chosen.work / "recipes").exists():
        stages.publish.main(chosen)
    warn_of_changed_options(chosen)
    for stage in (stages.fuse, stages.evaluate, stages.report):
        stage.main(chosen)
    if (gaps := take_inventory(chosen).gaps).missing:
        raise BenchmarkError(f"The report is incomplete. Missing: {gaps.describe_missing()}.")


def compare(
    runs: Annotated[list[str] | None, Argument(help="Two runs.", metavar="[RUN RUN]")] = None,
    profile: ProfileName = DEFAULT,
    as_json: AsJson = False,
) -> None:
    """Compare two runs. Without any, write reports/index.html, which compares across data sets."""
    from adbench.showing import api
    from adbench.showing.finished_profiles import write_overview
    from benchmark.analysis.contrast import describe

    if not runs:
        enter_profile(DEFAULT)
        write_overview()
        return
    if len(runs) != 2:
        raise BenchmarkError(f"Expected two runs to compare, got {len(runs)}.")
    found = api.compare(runs[0], runs[1], profile)
    if as_json:
        value, low, high = found.f1
        slices = {
            name: dict(zip(("difference", "low", "high"), gap, strict=True))
            for name, gap in found.slices.items()
        }
        ends = {"difference": value, "low": low, "high": high}
        print(json.dumps(ends | found.model_dump(exclude={"f1", "slices"}) | {"slices": slices}))
    else:
        print(*describe(found, runs[0], runs[1]), sep="\n")


def verify(
    profile: ProfileName = DEFAULT,
    jobs: Jobs = None,
    tolerance: Annotated[
        float | None, Option(min=0, help="In points. Default: evaluation.tolerance.")
    ] = None,
    here: Annotated[
        bool, Option("--here", help="Use this workspace's own run, not one from scratch.")
    ] = False,
) -> None:
    """Run a profile afresh and compare with the committed results. Exits 1 if they differ."""
    from adbench.running.verify import is_reproduced

    if not is_reproduced(enter_profile(profile), jobs, tolerance, here=here):
        raise Exit(1)


def ui(port: Annotated[int, Option(min=1, max=65535)] = 5000) -> None:
    """Bring MLflow up to date with every stored result, and serve it on 127.0.0.1."""
    from adbench.showing.mlflow_ui import serve

    enter_profile(DEFAULT)
    serve(port)
