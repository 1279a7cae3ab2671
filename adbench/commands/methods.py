"""Commands for the author of a method."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from adbench.commands.options import ProfileName
from adbench.profiles import DEFAULT, enter_profile
from benchmark.core.errors import BenchmarkError, did_you_mean

MethodName = Annotated[str, Argument(help="The method's file under baselines/, without .py.")]


def new(name: MethodName, profile: ProfileName = DEFAULT) -> None:
    """Start a method: write baselines/NAME.py, and add its run to the profile."""
    from adbench.starting.new_method import add_method

    chosen = enter_profile(profile)
    wrote_file = add_method(name, chosen)
    print(
        f"{'Wrote' if wrote_file else 'Kept'} baselines/{name}.py, and added it to {chosen.file}."
    )
    flag = "" if profile == DEFAULT else f" --profile {profile}"
    print(f"Next: `adbench check {name}`, then `adbench repro{flag} --reuse`.")


def check(name: MethodName, profile: ProfileName = DEFAULT) -> None:
    """Test a method against the contract. Exits 1 if it fails."""
    from adbench.starting.contract import Contract, quick_options

    contract = Contract(name, quick_options(name, enter_profile(profile)))
    failures = set()
    for title, run_check in contract.checks():
        try:
            exemption = run_check()
            print(f"skipped {title}: {exemption}" if exemption else f"ok      {title}", flush=True)
        except BenchmarkError as error:
            print(f"FAILED  {title}: {'as above' if str(error) in failures else error}", flush=True)
            failures.add(str(error))
    if failures:
        raise Exit(1)


def search(profile: ProfileName = DEFAULT) -> None:
    """Make the tries in the profile's search.yaml, and print their validation scores."""
    from adbench.running.search import search as tries_of

    for run, settings, tried in tries_of(enter_profile(profile)):
        shown = ", ".join(f"{name} {value}" for name, value in settings.items())
        scores = f"F1 {tried.validation.f1:.2f}, accuracy {tried.validation.accuracy:.2f}"
        print(f"{run}: {scores} with {shown}", flush=True)


def log_model(
    run: Annotated[str, Argument(help="A run that this workspace has trained.")],
    profile: ProfileName = DEFAULT,
) -> None:
    """Log a run to MLflow as a model that expands text, and print the model's URI."""
    from adbench.showing import model_logging

    print(model_logging.log_model(enter_profile(profile), run))


def export(
    run: Annotated[str, Argument(help="A run of the profile, such as contextad-tiny.")],
    output: Annotated[Path, Option("--output", "-o", help="The JSON file to write.")],
    profile: ProfileName = DEFAULT,
    task: Annotated[Literal["sciad", "sdu22"], Option(help="Whose keys to use.")] = "sciad",
) -> None:
    """Write a run's test predictions in a shared task's format."""
    from benchmark.data.predictions import write_answers
    from stages.common.opening import open_judge, open_test_split

    output = output.resolve()
    chosen = enter_profile(profile)
    judge = open_judge(chosen)
    if run not in judge.runs:
        raise BenchmarkError(f"{profile} has no run {run!r}.{did_you_mean(run, judge.runs)}")
    chosen_places = zip(open_test_split(chosen).examples, judge.places(run), strict=True)
    write_answers(output, {e.id: e.candidates[place] for e, place in chosen_places}, task)
    print(f"Wrote {len(judge.test.gold):,} predictions to {output}")
