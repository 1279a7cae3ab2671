"""A profile's current scores, and the results that follow from them. Stale ones are left out."""

from collections.abc import Iterable

from benchmark.analysis.fusion import FUSION_FILE, Fusion, choose_weights
from benchmark.analysis.judge import Judge
from benchmark.analysis.results import RESULTS_FILE, Results
from benchmark.analysis.run_names import TOWERS, parts_of
from benchmark.analysis.score_reader import ScoreReader
from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.examples import Labelled
from benchmark.core.prepared import UNPADDED
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from benchmark.report.study import Study
from stages.common.inventory import Inventory, RunStage, run_stages
from stages.common.profile import Profile
from stages.common.tries import count_tries, stored_tries


def take_inventory(profile: Profile) -> Inventory:
    AnswerKey.read(profile.reports / KEY_FILE)  # Its message says what to run first.
    return Inventory(profile)


def open_scores(profile: Profile, inventory: Inventory | None = None) -> ScoreReader:
    """A reader of the current scores. It fails only if no run has any."""
    inventory = inventory or take_inventory(profile)
    params, seeds = inventory.params, inventory.seeds
    external = [name for name in params.predictions if inventory.has(RunStage("predictions", name))]
    if not seeds and not external:
        stage, cause = next(iter(inventory.gaps.missing.items()))
        raise BenchmarkError(
            f"No run of {profile.name} has scores to report. {stage}: {cause}. Run "
            f"`adbench repro --profile {profile.name} --reuse`."
        )
    unfinished = {stage.run for stage in run_stages(params) if not inventory.has(stage)}
    return ScoreReader(
        profile.reports,
        trained=list(seeds),
        external=external,
        seeds=params.seeds,
        retrained_encoders=[
            encoder
            for encoder in params.scalability.encoders
            if unfinished.isdisjoint(f"{tower}-{encoder}" for tower in TOWERS)
        ],
        run_seeds=seeds,
        padded=[run for run in seeds if inventory.has(RunStage("sensitivity", run))],
        fusions=params.fusion.runs,
        variants=profile.variants,
    )


def open_judge(
    profile: Profile, inventory: Inventory | None = None, needed: Iterable[str] = ()
) -> Judge:
    """A judge of the current scores. It refuses if one of the `needed` runs has none."""
    inventory = inventory or take_inventory(profile)
    for run in needed:
        _require(inventory, run)
    store, params, file = (
        open_scores(profile, inventory),
        inventory.params,
        profile.reports / FUSION_FILE,
    )
    fusion = Fusion.read_if_of(file, inventory.basis) or choose_weights(
        store, params.fusion.sentence_weights
    )
    return Judge(store, fusion, params.evaluation, params.report.paper_setting)


def open_results(profile: Profile, inventory: Inventory | None = None) -> Results:
    """The stored results, or new ones if the current scores are no longer those behind them."""
    inventory = inventory or take_inventory(profile)
    if results := Results.read_if_of(profile.reports / RESULTS_FILE, inventory.basis):
        return results
    from benchmark.analysis.evaluation import evaluate

    return evaluate(open_judge(profile, inventory))


def warn_of_gaps(inventory: Inventory) -> None:
    if (gaps := inventory.gaps).missing:
        name = inventory.profile.name
        warn_once(
            f"Left out of {name}: {gaps.describe_missing()}. `adbench repro --profile {name} "
            "--reuse` makes these scores."
        )


def open_test_split(profile: Profile) -> Labelled:
    """The examples that the stored scores are about."""
    test = profile.data.labelled("test")
    if profile.data.hash() != AnswerKey.read(profile.reports / KEY_FILE).data_hashes[UNPADDED]:
        raise BenchmarkError(
            f"{profile.data.splits} is not the data that the scores in {profile.reports} belong "
            f"to. Run `adbench repro --profile {profile.name} --reuse`."
        )
    return test


def open_study(profile: Profile, inventory: Inventory | None = None) -> Study:
    inventory = inventory or take_inventory(profile)
    params, judge = inventory.params, open_judge(profile, inventory)
    return Study(
        profile.name,
        params.report,
        params.split,
        judge.store,
        judge.fusion,
        open_results(profile, inventory),
        inventory.gaps,
        {name: v for recipe in inventory.recipes.values() for name, v in recipe.libraries.items()},
        count_tries(
            stored_tries(profile), inventory.recipes, judge.store.key.data_hashes[UNPADDED]
        ),
    )


def _require(inventory: Inventory, run: str) -> None:
    for part in inventory.params.fusion.runs.get(run) or parts_of(run):
        if part != run:
            _require(inventory, part)
    for stage in (RunStage("train", run), RunStage("predictions", run)):
        if stage in inventory.standings and not inventory.has(stage):
            raise BenchmarkError(
                f"{run} has no current scores ({inventory.standings[stage].reason}). Run "
                f"`adbench repro --profile {inventory.profile.name} --reuse`."
            )
