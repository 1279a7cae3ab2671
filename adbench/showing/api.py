"""Stored results, from Python. Call these inside a workspace."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from adbench.profiles import in_workspace, profile_named
from benchmark.analysis.contrast import contrast
from benchmark.analysis.results import Contrast
from stages.opening import Opened
from stages.parameters.entries import DEFAULT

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

    with in_workspace():
        (opened := Opened(profile_named(profile))).warn_of_gaps()
        return results_frame(opened.profile.name, opened.results)


def compare(first: str, second: str, profile: str = DEFAULT) -> Contrast:
    """How two runs differ on the test split. `p` is for this pair alone, and `corrected_p` the
    leaderboard's.

    found = adbench.compare("bm25", "contextad-minilm", profile="laptop")
    print(found.f1.value, found.f1.low, found.f1.high, found.p, found.only_first, found.slices)
    """
    with in_workspace():
        (opened := Opened(profile_named(profile))).require([first, second])
        found, pairs = contrast(opened.judge, first, second), opened.results.comparisons
    corrected = (pair.p_value for pair in pairs if {pair.better, pair.worse} == {first, second})
    return found.model_copy(update={"corrected_p": next(corrected, None)})


def table(
    against: str | None = None,
    runs: Sequence[str] = (),
    metric: str = "f1",
    profiles: Sequence[str] = (),
) -> "pd.DataFrame":
    """Methods by data sets, as `adbench table --format csv` has them. `attrs` holds the caption.

    adbench.table(against="bm25").loc["contextad", ["SciAD", "SciAD: significantly"]]
    """
    import pandas as pd

    from adbench.showing.table import comparison
    from benchmark.report.model import NOTHING

    with in_workspace():
        found = comparison(against, runs, metric, profiles)
    columns, rows = (found.csv or found).columns, (found.csv or found).rows
    cells = [[getattr(x, "value", None if x == NOTHING else str(x)) for x in row] for row in rows]
    frame = pd.DataFrame(cells, columns=columns).set_index("Method")
    frame.attrs["caption"] = f"{found.title}. {found.note}"
    return frame
