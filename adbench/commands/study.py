"""Commands that run a study and show its results."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from adbench.commands.options import (
    AsJson,
    ColumnNames,
    Jobs,
    ProfileName,
    ProfileOrAll,
    Public,
    parse_named,
)
from adbench.profiles import enter_profile, enter_workspace, for_each_profile, require_workspace
from adbench.workspace import holds_old_library
from benchmark.core.errors import BenchmarkError
from benchmark.core.recipe import describe_missing
from stages.parameters.entries import DEFAULT, profile_files
from stages.parameters.profile import Profile


def init(folder: Annotated[Path, Argument(help="A new or empty folder.")]) -> None:
    """Make a workspace from the installed package."""
    from adbench.starting.new_workspace import make_workspace

    make_workspace(folder)
    print(
        f"Made a workspace in {folder}, with adbench's published scores. Go there, and:\n"
        "  adbench table                      shows them\n"
        "  adbench new NAME --profile all     starts a method to compare with them\n"
        "  dvc repro                          trains the demo from scratch"
    )


def add_data(
    name: Annotated[str, Argument(help="Of the new profile.")],
    train: Annotated[Path, Option(help="Labelled examples.")],
    dictionary: Annotated[Path | None, Option(help="Default: the labels of --train.")] = None,
    test: Annotated[Path | None, Option(help="Default: see --folds.")] = None,
    columns: ColumnNames = None,
    public: Public = False,
    folds: Annotated[
        int | None, Option(help="Cross-validate. Default: 10 under 2,000 rows. 0 tests a fifth.")
    ] = None,
    pretrained: Annotated[
        bool, Option("--pretrained", help="Add the best methods that need no fine-tuning.")
    ] = False,
) -> None:
    """Make a profile from your own files, after an audit of them."""
    from adbench.starting.new_data import add_profile

    given = {"train": train, "dictionary": dictionary, "test": test}
    files = {role: file.resolve() for role, file in given.items() if file}
    enter_workspace()
    named = parse_named(columns)
    written = add_profile(name, files, named, public=public, folds=folds, pretrained=pretrained)
    print(
        f"Wrote {written}. Next: `adbench repro --profile {name}` runs its methods, and "
        f"`adbench new METHOD --profile {name}` adds one."
    )


def upgrade() -> None:
    """Bring a workspace of an earlier version up to date. Nothing is deleted."""
    from adbench.migrations import SET_ASIDE, migrate, set_library_aside
    from adbench.starting.new_workspace import refresh_pipelines

    os.chdir(require_workspace())
    if holds_old_library(Path()):
        for file in set_library_aside():
            print(f"You edited or added {file}. It is kept, but no longer takes effect.")
        print(f"Moved the library's copy to {SET_ASIDE}/.")
    migrate()
    refresh_pipelines(Path())
    print("The workspace is up to date. `adbench repro --reuse` keeps its scores and models.")


def fetch(profile: ProfileName = DEFAULT) -> None:
    """Download a profile's data and models, so that it then runs without a network."""
    from stages.check import check_parameters
    from stages.fetch import fetch_profile

    check_parameters(chosen := enter_profile(profile))
    fetch_profile(chosen)


def repro(
    stages: Annotated[list[str] | None, Argument(help="Stop after these, such as pad.")] = None,
    profile: ProfileOrAll = DEFAULT,
    jobs: Jobs = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Train on this Ray cluster.")] = None,
    estimate: Annotated[bool, Option("--estimate", help="Only predict time and disk use.")] = False,
    reuse: Annotated[
        bool, Option("--reuse", help="Train only the runs whose scores are stale or missing.")
    ] = False,
) -> None:
    """Run a profile's stale stages with DVC."""
    from adbench.running.pipeline import Pipeline

    def run(chosen: Profile) -> None:
        pipeline = Pipeline(chosen)
        if stages and stages[0] in profile_files(Path()):
            raise BenchmarkError(f"{stages[0]} is a profile. Write --profile {stages[0]}.")
        if estimate:
            from adbench.running.estimate import print_estimate

            print_estimate(pipeline, stages or [], reuse=reuse)
        else:
            pipeline.reproduce(stages or [], jobs=jobs, ray_address=ray, reuse=reuse)

    for_each_profile(profile, run)


def report(profile: ProfileOrAll = DEFAULT) -> None:
    """Rebuild a profile's report from its current scores. Exits 1 if some are stale or missing."""
    from benchmark.analysis.results import RESULTS_FILE
    from benchmark.report.report_params import ERRORS_FILE
    from stages import error_browser, evaluate, fuse, publish
    from stages import report as reporting
    from stages.identity.inventory import Inventory

    def rebuild(chosen: Profile) -> None:
        try:
            for stage in (publish, fuse, evaluate):
                stage.main(chosen)
            errors, results = chosen.reports / ERRORS_FILE, chosen.reports / RESULTS_FILE
            if errors.exists() and errors.stat().st_mtime < results.stat().st_mtime:
                errors.unlink()  # The report must not link to other scores than its own.
                with suppress(BenchmarkError):
                    error_browser.main(chosen)
            reporting.main(chosen)
        except BenchmarkError:
            reporting.write_front_page()  # It must not go on showing what no longer counts.
            raise
        if missing := describe_missing(Inventory(chosen).missing):
            raise BenchmarkError(
                f"The report is incomplete. Missing: {missing}. `adbench repro --profile "
                f"{chosen.name} --reuse` makes these scores."
            )

    for_each_profile(profile, rebuild)


def table(
    more_runs: Annotated[list[str] | None, Argument(hidden=True)] = None,
    against: Annotated[
        str | None, Option(help="Mark what differs significantly from this run.")
    ] = None,
    runs: Annotated[
        list[str] | None, Option(help="The rows: runs or methods. Default: all.")
    ] = None,
    form: Annotated[Literal["latex", "markdown", "csv"], Option("--format")] = "markdown",
    metric: Literal["f1", "accuracy", "f1_by_meaning", "class_f1"] = "f1",
    profile: Annotated[
        list[str] | None, Option(help="The columns. Default: every real data set.")
    ] = None,
) -> None:
    """Print a table of methods by data sets."""
    from adbench.showing import comparison, rendered

    if more_runs and not runs:
        raise BenchmarkError(f"Expected --runs or --against before {more_runs[0]!r}.")
    names = [name for given in [*(runs or []), *(more_runs or [])] for name in given.split(",")]
    enter_workspace()
    print(rendered(comparison(against, names, metric, profile or []), form), end="")


def compare(
    runs: Annotated[list[str] | None, Argument(help="Two runs.", metavar="[RUN RUN]")] = None,
    profile: ProfileName = DEFAULT,
    as_json: AsJson = False,
) -> None:
    """Compare two runs. Without any, write reports/index.html, which compares across data sets."""
    from adbench import showing
    from stages.report import write_front_page

    if not runs:
        enter_workspace()
        write_front_page()
        print("The comparison across data sets is reports/index.html")
        return
    if len(runs) != 2:
        raise BenchmarkError(f"Expected two runs to compare, got {len(runs)}.")
    found = showing.compare(runs[0], runs[1], profile)
    if as_json:
        value, low, high = found.f1
        slices = {
            name: dict(zip(("difference", "low", "high"), gap, strict=True))
            for name, gap in found.slices.items()
        }
        ends = {"difference": value, "low": low, "high": high}
        print(json.dumps(ends | found.model_dump(exclude={"f1", "slices"}) | {"slices": slices}))
    else:
        print(*found.describe(runs[0], runs[1]), sep="\n")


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
    from adbench.tracking.ui import serve

    enter_workspace()
    serve(port)
