import pytest

from benchmark.analysis.evaluation import evaluate
from tests.support.studies import SIZE, make_judge, wrong_on

INTERPRETATION, SENTENCE = "interpretation_combination-x", "sentence_combination-x"


def test_the_fusion_weight_is_chosen_on_validation_even_if_test_disagrees(tmp_path):
    def good_on(good_split):
        return lambda split, n: wrong_on(0 if split == good_split else 150)(split, n)

    judge = make_judge(tmp_path, {INTERPRETATION: good_on("validation"), SENTENCE: good_on("test")})
    choice = judge.fusion.choice("x", 0)
    assert choice.sentence_weight == 0 and choice.test_f1[0] < choice.test_f1[-1] == 100
    assert evaluate(judge).runs["contextad-x"].metrics.accuracy == 50


def test_ties_go_by_lot_although_the_first_sense_is_always_gold(tmp_path):
    run = evaluate(make_judge(tmp_path, {"constant": lambda *_: [0.0] * 4})).runs["constant"]
    assert run.ties == SIZE and 40 < run.metrics.accuracy < 60


def test_slices_padding_and_cost(tmp_path):
    runs = {INTERPRETATION: wrong_on(5, fooled_by_padding=30), SENTENCE: wrong_on(150)}
    results = evaluate(make_judge(tmp_path, runs))
    run = results.runs[INTERPRETATION]
    assert results.slice_sizes["Seen sentence"] == 10
    assert [run.slices[f"{s} sentence"].accuracy for s in ("Seen", "Unseen")] == [50, 100]
    assert run.padded[3].accuracy - run.padded[4].accuracy == pytest.approx(10)
    assert run.added_wins == {"composed": 10}
    assert results.beats(INTERPRETATION) == [SENTENCE] and not results.beats(SENTENCE)
    fused = results.runs["contextad-x"].expense
    assert (fused.train_seconds, fused.cpu_seconds, fused.examples_per_second) == (8, 10, SIZE)


def verdict(folder, start, interpretation, sentence, retrained=None):
    judge = make_judge(folder, {INTERPRETATION: interpretation, SENTENCE: sentence}, retrained)
    return next(c.verdict for c in evaluate(judge).claims if c.statement.startswith(start))


@pytest.mark.parametrize(
    ("start", "runs", "expected"),
    [
        ("Sentence combination beats", [wrong_on(60), wrong_on(0)], "supported"),
        ("Sentence combination beats", [wrong_on(0), wrong_on(60)], "contradicted"),
        ("Sentence combination beats", [wrong_on(2), wrong_on(0)], "inconclusive"),
        ("Fusion beats", [wrong_on(0), wrong_on(60)], "supported"),
        ("Fusion beats", [wrong_on(60), wrong_on(0)], "inconclusive"),
        ("The best alpha", [wrong_on(60), wrong_on(0)], "supported"),
        ("The best alpha", [wrong_on(0), wrong_on(60)], "contradicted"),
        ("The best alpha", [wrong_on(0), wrong_on(2)], "inconclusive"),
        ("F1 moves", [wrong_on(0)] * 2, "supported"),
        ("F1 moves", [wrong_on(0, fooled_by_padding=90)] * 2, "contradicted"),
        ("F1 moves", [wrong_on(0, fooled_by_padding=14)] * 2, "inconclusive"),
        ("Retraining", [wrong_on(60)] * 3, "supported"),
        ("Retraining", [wrong_on(60), wrong_on(60), wrong_on(0)], "contradicted"),
        ("Retraining", [wrong_on(4), wrong_on(4), wrong_on(0)], "inconclusive"),
        ("Retraining", [wrong_on(0)] * 2, "not tested"),
        ("ContextAD beats binary", [wrong_on(0)] * 2, "not tested"),
    ],
)
def test_a_verdict_follows_the_scores(start, runs, expected, tmp_path):
    assert verdict(tmp_path, start, *runs) == expected
