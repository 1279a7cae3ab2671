"""While this passes, a published score stands for today's code too."""

import pytest

from baselines.common.discovery import method_names
from tests.support.behaviour import recorded, scores_of

# Other processors round differently. The last test shows that this is narrow enough.
TOLERANCE = {"rel": 1e-3, "abs": 1e-3}


# An endpoint's answers are not ours to keep the same.
@pytest.mark.parametrize("method", sorted({*method_names(), *recorded()} - {"chat_endpoint"}))
def test_a_method_gives_the_scores_that_it_gave(method):
    if method not in recorded():
        pytest.skip(f"record it with `python -m tests.support.behaviour {method}`")
    for case in recorded()[method]:
        assert scores_of(method, case["options"]) == pytest.approx(case["scores"], **TOLERANCE)


def test_a_small_change_to_training_is_noticed():
    case = recorded()["sentence_combination"][0]
    changed = case["options"] | {"training": case["options"]["training"] | {"warmup_share": 0.2}}
    assert scores_of("sentence_combination", changed) != pytest.approx(case["scores"], **TOLERANCE)
