"""What `adbench repro` reuses and what it trains, said before it starts."""

from collections.abc import Collection

from benchmark.core.run_files import record_in
from stages.identity.inventory import Inventory
from stages.parameters.profile import RunStage

_UNKNOWN_TO_DVC = "current, but DVC has not made it with this recipe; --reuse would keep it"


def reusable_stages(inventory: Inventory) -> set[str]:
    """The stages whose published scores are current.

    Sensitivity needs the model, so it and training are reused together or not at all.
    """
    return {
        str(stage)
        for stage, found in inventory.standings.items()
        if found.is_current and stage.kind != "predictions"
        if stage.kind == "scalability" or not _padded_fault(inventory, stage.run)
    }


def _padded_fault(inventory: Inventory, run: str) -> str:
    """Why the run's sensitivity stage has to run, if it does."""
    stages = [RunStage("train", run), RunStage("sensitivity", run)]
    found = map(inventory.standings.__getitem__, stages + inventory.profile.retrained_with(run))
    return next((each.reason for each in found if not each.is_current), "")


def print_plan(inventory: Inventory, asked: Collection[str], to_run: Collection[str]) -> None:
    """Say which runs are reused, and why each other stage runs.

    `asked` are the stages that the command covers, and `to_run` those of them that will run.
    """
    stages = [stage for stage in inventory.standings if str(stage) in asked]
    running = [stage for stage in stages if str(stage) in to_run]
    kept = dict.fromkeys(s.run for s in stages if s.kind == "train" and s not in running)
    print(f"Reusing {len(kept)} runs{': ' * bool(kept)}{', '.join(kept)}.")
    for stage in running:
        if stage.kind == "sensitivity" and RunStage("train", stage.run) in running:
            continue
        reason = inventory.standings[stage].reason
        why = stage.kind != "scalability" and _padded_fault(inventory, stage.run)
        if why and not reason:
            reason = f"its model is needed for the padded dictionaries ({why})"
        record = record_in(inventory.profile.results_folder(stage))
        costs = [fit.cost for fit in record.fits] if record else []
        seconds = sum(cost.train_seconds + cost.score_seconds for cost in costs)
        before = f" It took {duration(seconds)} before." if costs else ""
        print(f"To run: {stage}: {reason or _UNKNOWN_TO_DVC}.{before}")
    print("Nothing to train." * (not running), flush=True)


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.1f} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"
