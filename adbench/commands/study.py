"""Commands that run a study and show its results."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from adbench.commands.options import Jobs, ProfileName
from adbench.profiles import DEFAULT, enter_profile, profile_files
from benchmark.core.errors import BenchmarkError


def init(folder: Annotated[Path, Argument(help="A new or empty folder.")]) -> None:
    """Make a workspace from the installed package."""
    from adbench.new_workspace import make_workspace

    make_workspace(folder)
    print(f"Made a workspace in {folder}. Go there and run `dvc repro` for the demo.")


def repro(
    stages: Annotated[list[str] | None, Argument(help="Stop after these, such as pad.")] = None,
    profile: ProfileName = DEFAULT,
    jobs: Jobs = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Train on this Ray cluster.")] = None,
    estimate: Annotated[bool, Option("--estimate", help="Only predict time and disk use.")] = False,
) -> None:
    """Run a profile's stale stages with DVC."""
    from adbench.pipeline import Pipeline

    pipeline = Pipeline(enter_profile(profile))
    if stages and stages[0] in profile_files(Path()):
        raise BenchmarkError(f"{stages[0]} is a profile. Write --profile {stages[0]}.")
    if estimate:
        from adbench.estimate import print_estimate

        print_estimate(pipeline, stages or [])
        return
    pipeline.reproduce(stages or [], jobs=jobs, ray_address=ray)
    if profile != DEFAULT and not stages:
        compare()


def report(profile: ProfileName = DEFAULT) -> None:
    """Rebuild a profile's report from its stored scores. Needs no data and no model."""
    import stages.evaluate
    import stages.fuse
    import stages.report
    from adbench.finished_profiles import warn_of_changed_options

    chosen = enter_profile(profile)
    warn_of_changed_options(chosen)
    for stage in (stages.fuse, stages.evaluate, stages.report):
        stage.main(chosen)
    if profile != DEFAULT:
        compare()


def compare() -> None:
    """Write reports/README.md, which compares the methods across data sets."""
    from adbench.finished_profiles import write_overview

    enter_profile(DEFAULT)
    write_overview()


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
    from adbench.verify import is_reproduced

    if not is_reproduced(enter_profile(profile), jobs, tolerance, here=here):
        raise Exit(1)


def ui(port: Annotated[int, Option(min=1, max=65535)] = 5000) -> None:
    """Bring MLflow up to date with every stored result, and serve it on 127.0.0.1."""
    from adbench.mlflow_ui import serve

    enter_profile(DEFAULT)
    serve(port)
