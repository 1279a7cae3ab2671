"""A profile's stored results, opened for the runs that its parameters list today."""

from benchmark.analysis.fusion import FUSION_FILE, Fusion
from benchmark.analysis.judge import Judge
from benchmark.analysis.results import RESULTS_FILE, Results
from benchmark.analysis.run_names import TOWERS
from benchmark.analysis.score_reader import ScoreReader
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Labelled
from benchmark.core.prepared import UNPADDED
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from benchmark.report.study import Study
from stages.common.inventory import Inventory, RunStage, run_stages
from stages.common.profile import Profile
from stages.common.schema import read_params


def take_inventory(profile: Profile) -> Inventory:
    return Inventory(profile, AnswerKey.read(profile.reports / KEY_FILE).data_hashes.get)


def open_scores(profile: Profile, inventory: Inventory | None = None) -> ScoreReader:
    """Those that have finished. It fails only if none has."""
    inventory = inventory or take_inventory(profile)
    params, seeds = inventory.params, inventory.seeds
    external = [name for name in params.predictions if inventory.has(RunStage("predictions", name))]
    if not seeds and not external:
        stage, cause = next(iter(inventory.gaps.missing.items()))
        raise BenchmarkError(
            f"No run of {profile.name} has scores to report. {stage}: {cause}. Run "
            f"`adbench repro --profile {profile.name}`."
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
    )


def open_judge(profile: Profile) -> Judge:
    fusion = Fusion.read(profile.reports / FUSION_FILE)
    return Judge(open_scores(profile), fusion, read_params(profile).evaluation)


def open_test_split(profile: Profile) -> Labelled:
    """The examples that the stored scores are about."""
    test = profile.data.labelled("test")
    if profile.data.hash() != AnswerKey.read(profile.reports / KEY_FILE).data_hashes[UNPADDED]:
        raise BenchmarkError(
            f"{profile.data.splits} is not the data that the scores in {profile.reports} belong "
            f"to. Run `adbench repro --profile {profile.name} --reuse`."
        )
    return test


def open_study(profile: Profile) -> Study:
    inventory, results = take_inventory(profile), Results.read(profile.reports / RESULTS_FILE)
    params, store = inventory.params, open_scores(profile, inventory)
    if results.runs.keys() != {*store.trained, *store.fusions, *store.external}:
        raise BenchmarkError(
            f"{profile.reports / RESULTS_FILE} is of other runs than are stored now. Run "
            f"`adbench report --profile {profile.name}`."
        )
    fusion = Fusion.read(profile.reports / FUSION_FILE)
    return Study(profile.name, params.report, params.split, store, fusion, results, inventory.gaps)
