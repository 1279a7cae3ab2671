"""Stored results, from Python. Call these inside a workspace."""

from contextlib import chdir
from typing import TYPE_CHECKING

from adbench.profiles import DEFAULT, profile_file, require_workspace
from benchmark.analysis.contrast import contrast
from benchmark.analysis.results import RESULTS_FILE, Contrast, Results
from stages.common.opening import open_judge
from stages.common.profile import Profile

if TYPE_CHECKING:
    import pandas as pd


def results(profile: str = DEFAULT) -> "pd.DataFrame":
    """A profile's measured numbers, one in each row.

    The columns are `profile`, `run`, `method`; `split` (test or validation), `slice` (All, or a
    part of the test set), `num` (0 without padding), `retrained`; `metric`, its `value`, the `low`
    and `high` of its 95% interval where one is computed, and the number of `seeds`.

        table = adbench.results("laptop")
        table.query("split == 'validation' and num == 0 and metric == 'f1'").nlargest(3, "value")
    """
    from benchmark.analysis.frame import results_frame

    with chdir(workspace := require_workspace()):
        chosen = Profile(profile_file(workspace, profile))
        return results_frame(chosen.name, Results.read(chosen.reports / RESULTS_FILE))


def compare(first: str, second: str, profile: str = DEFAULT) -> Contrast:
    """How two runs differ on the test split, with a p-value that is not corrected.

    found = adbench.compare("bm25", "contextad-minilm", profile="laptop")
    print(found.f1.value, found.f1.low, found.f1.high, found.p, found.only_first, found.slices)
    """
    with chdir(workspace := require_workspace()):
        return contrast(open_judge(Profile(profile_file(workspace, profile))), first, second)
