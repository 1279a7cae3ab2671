import numpy as np
import pytest

from baselines.common.run import Run
from baselines.substitution import count_characters, log_probabilities
from benchmark.core.examples import Example
from benchmark.core.prepared import with_candidates


def test_witten_bell_by_hand():
    (found,) = log_probabilities(count_characters(["abab"], order=2), ["ab"])
    # Five characters with the start mark, of three kinds. After "a" came "b", twice.
    alone = (2 + 3 / 200) / (5 + 3)
    assert np.exp(found[1]) == pytest.approx((2 + alone) / (2 + 1))


def test_a_text_is_scored_apart_from_the_one_before_it():
    counts = count_characters(["one text", "and one more"], order=7)
    first, second = (log_probabilities(counts, [other, "and one"])[1] for other in ("text", "x"))
    assert first.tolist() == second.tolist()


def test_it_prefers_the_spelling_that_joins_the_text(demo_rows, demo_dictionary):
    data = with_candidates(demo_rows, demo_dictionary)
    (run := Run("substitution", {}, seed=0)).fit(data, data)
    example = Example("1", "We used the NN for this.", (12, 14), ("the new netw", "new network"))
    (scores,) = run.score([example])
    assert scores[1] > scores[0]
