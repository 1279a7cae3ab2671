"""Commands for the author of a method."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Exit, Option

from adbench.commands.options import AsJson, Jobs, ProfileName, ProfileOrAll
from adbench.profiles import ALL, enter_profile, for_each_profile
from benchmark.core.errors import BenchmarkError
from stages.parameters.entries import DEFAULT
from stages.parameters.profile import Profile

MethodName = Annotated[str, Argument(help="The method's file under baselines/, without .py.")]


def new(
    name: MethodName,
    profile: ProfileOrAll = DEFAULT,
    fine_tuned: Annotated[bool, Option("--fine-tuned", help="Start from a bi-encoder.")] = False,
) -> None:
    """Start a method: write baselines/NAME.py, and add its run to the profile."""
    from adbench.starting.new_method import add_method

    def add(chosen: Profile) -> None:
        if profile == ALL and name in chosen.runs and chosen.runs[name].method == name:
            print(f"{chosen.file} has it already.")
        elif profile == ALL and fine_tuned and not chosen.params.data.train:
            print(f"{chosen.name} is left out, since it has no examples to train on.")
        else:
            verb = "Wrote" if add_method(name, chosen, fine_tuned=fine_tuned) else "Kept"
            print(f"{verb} baselines/{name}.py, and added it to {chosen.file}.")

    for_each_profile(profile, add)
    flag = "" if profile == DEFAULT else f" --profile {profile}"
    print(f"Next: `adbench check {name}`, then `adbench repro{flag} --reuse`.")


def check(name: MethodName, profile: ProfileName = DEFAULT) -> None:
    """Test a method against the contract. Exits 1 if it fails."""
    from adbench.starting.contract import Contract, quick_options

    contract = Contract(name, quick_options(name, enter_profile(profile)))
    _run_checks(contract.checks())


def self_check(
    device: Literal["cuda", "mps", "cpu"] = "cuda",
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto",
) -> None:
    """Train each kind of network briefly on the GPU, against the CPU. Exits 1 on a fault."""
    from adbench.running.self_check import TOLERANCES, checks
    from baselines.common.neural.device import Device
    from baselines.common.options import Training

    try:
        found = Device.chosen_by(Training(device=device, precision=precision))
    except BenchmarkError as error:
        # The remedy names a setting of params.yaml, which this command takes as a flag.
        raise BenchmarkError(str(error).replace("training.", "--")) from error
    tolerance = TOLERANCES[found.precision]
    print(f"{found.details()['device']}, {found.precision}. The tolerance is {tolerance}.")
    _run_checks(checks(device, precision))


def _run_checks(checks: Iterable[tuple[str, Callable[[], str | None]]]) -> None:
    failures = set()
    for title, run_check in checks:
        try:
            exemption = run_check()
            print(f"skipped {title}: {exemption}" if exemption else f"ok      {title}", flush=True)
        except BenchmarkError as error:
            print(f"FAILED  {title}: {'as above' if str(error) in failures else error}", flush=True)
            failures.add(str(error))
    if failures:
        raise Exit(1)


def search(
    run: Annotated[str | None, Argument(help="Default: the tries in search.yaml.")] = None,
    options: Annotated[
        list[str] | None, Argument(metavar="[OPTION=A,B,C]...", help="Every combination is tried.")
    ] = None,
    profile: ProfileName = DEFAULT,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Try values of a run's options on the validation split. The test split is never scored."""
    from adbench.running import search as searching

    if jobs and not run:
        raise BenchmarkError("--jobs needs a run. In search.yaml each try builds on the last.")
    chosen, tries = enter_profile(profile), list[dict[str, Any]]()
    found = searching.grid(chosen, run, options or [], jobs) if run else searching.search(chosen)
    for name, settings, tried in found:
        shown = ", ".join(f"{option} {value}" for option, value in settings.items())
        scores = f"F1 {tried.validation.f1:.2f}, accuracy {tried.validation.accuracy:.2f}"
        print(f"{name}: {scores} with {shown}", file=sys.stderr if as_json else None, flush=True)
        tries.append(
            {"run": name, "tried": settings, "options": tried.options} | tried.validation.official()
        )
    if run:
        best = max(tries, key=lambda each: each["f1"])["tried"]
        advice = (
            f"The best, for `runs` in {chosen.file}:\n  {searching.line_for(chosen, run, best)}"
        )
        print(advice, file=sys.stderr if as_json else None)
    if as_json:
        print(json.dumps(tries))


def log_model(
    run: Annotated[str, Argument(help="A run that this workspace has trained.")],
    profile: ProfileName = DEFAULT,
) -> None:
    """Log a run to MLflow as a model that expands text, and print the model's URI."""
    from adbench.tracking import model_logging

    print(model_logging.log_model(enter_profile(profile), run))


def export(
    run: Annotated[str, Argument(help="A run of the profile, such as contextad-tiny.")],
    output: Annotated[Path, Option("--output", "-o", help="The JSON file to write.")],
    profile: ProfileName = DEFAULT,
    task: Annotated[Literal["sciad", "sdu22"], Option(help="Whose keys to use.")] = "sciad",
) -> None:
    """Write a run's test predictions in a shared task's format."""
    from benchmark.core.files import write_json
    from stages.check import keep_private
    from stages.opening import Opened

    output = output.resolve()
    chosen = enter_profile(profile)
    (opened := Opened(chosen)).require([run])
    places = opened.judge.places(opened.judge.known(run))
    chosen_places = zip(opened.test_split().examples, places, strict=True)
    name, sense = {"sciad": ("id", "prediction"), "sdu22": ("ID", "label")}[task]
    keep_private(chosen, output)
    write_json(output, [{name: e.id, sense: e.candidates[place]} for e, place in chosen_places])
    print(f"Wrote {len(places):,} predictions to {output}")
