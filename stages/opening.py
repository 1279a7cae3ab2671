"""A profile's stored results, opened for the runs that its parameters list today."""

from benchmark.analysis.fusion import FUSION_FILE, Fusion
from benchmark.analysis.judge import Judge
from benchmark.analysis.results import RESULTS_FILE, Results
from benchmark.analysis.store import Store
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Labelled
from benchmark.core.splits import UNPADDED
from benchmark.report.study import Study
from stages.common.profile import Profile
from stages.schema import read_params


def open_store(profile: Profile) -> Store:
    params = read_params(profile)
    return Store(
        profile.reports,
        trained=list(params.runs),
        external=list(params.predictions),
        seeds=params.seeds,
        retrained_encoders=params.scalability.encoders,
    )


def open_judge(profile: Profile) -> Judge:
    fusion = Fusion.read(profile.reports / FUSION_FILE)
    return Judge(open_store(profile), fusion, read_params(profile).evaluation)


def open_test_split(profile: Profile) -> Labelled:
    """The examples that the stored scores are about."""
    test = profile.data.labelled("test")
    if profile.data.hash() != open_store(profile).key.data_hashes[UNPADDED]:
        raise BenchmarkError(
            f"{profile.data.splits} is not the data that the scores in {profile.reports} belong "
            f"to. Run `adbench repro --profile {profile.name}`."
        )
    return test


def open_study(profile: Profile) -> Study:
    params = read_params(profile)
    return Study(
        profile.name,
        params.report,
        params.split,
        open_store(profile),
        Fusion.read(profile.reports / FUSION_FILE),
        Results.read(profile.reports / RESULTS_FILE),
    )
