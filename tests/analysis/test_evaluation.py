import pytest

from benchmark.analysis.claims import OPPOSITE, SAME, SMALLER, UNKNOWN
from benchmark.analysis.evaluation import evaluate
from benchmark.core.metrics import mean_metrics
from tests.support.studies import SIZE, make_judge, wrong_after, wrong_on

INTERPRETATION, SENTENCE = "interpretation_combination-x", "sentence_combination-x"


def test_the_fusion_weight_is_chosen_on_validation_even_if_test_disagrees(tmp_path):
    def good_on(good_split):
        return lambda split, n: wrong_on(0 if split == good_split else 150)(split, n)

    judge = make_judge(tmp_path, {INTERPRETATION: good_on("validation"), SENTENCE: good_on("test")})
    choice = judge.fusion.of_run("contextad-x", 0)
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


def distrusts_added_senses(split, n):
    return [*wrong_on(0)(split, n)[:2], -1, -1]


@pytest.mark.parametrize(
    ("start", "runs", "expected"),
    [
        ("Sentence combination beats", [wrong_on(60), wrong_on(0)], SAME),
        ("Sentence combination beats", [wrong_on(0), wrong_on(60)], OPPOSITE),
        ("Sentence combination beats", [wrong_on(2), wrong_on(0)], SMALLER),
        ("Sentence combination beats", [wrong_on(60), wrong_after(60, 45)], UNKNOWN),
        ("Fusion beats sentence", [wrong_on(0), wrong_on(60)], SAME),
        ("Fusion beats the better", [wrong_on(0), wrong_on(60)], SMALLER),
        ("The best alpha", [wrong_on(60), wrong_on(0)], SAME),
        ("The best alpha", [wrong_on(0), wrong_on(60)], OPPOSITE),
        ("The best alpha", [wrong_on(0), wrong_on(2)], UNKNOWN),
        ("F1 moves", [wrong_on(0)] * 2, SAME),
        ("F1 moves", [wrong_on(0, fooled_by_padding=90)] * 2, OPPOSITE),
        ("F1 moves", [wrong_on(0, fooled_by_padding=14)] * 2, UNKNOWN),
        ("The fusion is the steadiest", [wrong_on(0, fooled_by_padding=90)] * 2, SMALLER),
        ("Retraining", [wrong_on(60)] * 3, SAME),
        ("Retraining", [wrong_on(60), wrong_on(60), wrong_on(0)], OPPOSITE),
        ("Retraining", [wrong_on(4), wrong_on(4), wrong_on(0)], UNKNOWN),
        (
            "Retraining",
            [*[wrong_on(0, fooled_by_padding=90)] * 2, distrusts_added_senses],
            OPPOSITE,
        ),
        ("Retraining", [wrong_on(0)] * 2, "not tested"),
        ("ContextAD beats binary", [wrong_on(0)] * 2, "not tested"),
    ],
)
def test_a_verdict_follows_the_scores(start, runs, expected, tmp_path):
    assert verdict(tmp_path, start, *runs) == expected


def test_masking_the_added_senses_takes_away_a_gain_that_comes_from_them_alone(tmp_path):
    runs = dict.fromkeys([INTERPRETATION, SENTENCE], wrong_on(0, fooled_by_padding=90))
    results = evaluate(make_judge(tmp_path, runs, distrusts_added_senses))
    plain, masked = results.claims[-1].findings[:2]
    f1_at_4 = 2 * 100 * 70 / 170
    assert (
        plain.difference.value == pytest.approx((100 - f1_at_4) / 2) and plain.verdict == OPPOSITE
    )
    assert masked.difference.value == 0 and masked.verdict == SAME


def test_alpha_is_chosen_again_on_each_padded_validation_split(tmp_path):
    runs = {INTERPRETATION: wrong_on(0, fooled_by_padding=90), SENTENCE: wrong_on(6)}
    results = evaluate(judge := make_judge(tmp_path, runs))
    (claim,) = (claim for claim in results.claims if "alpha" in claim.statement)
    assert claim.findings[1].remark == "Validation chose 0, 0.9."
    answers = judge.predicted("contextad-x", 4, weight=0.9)
    assert mean_metrics(judge.test.gold, answers).f1 > results.runs["contextad-x"].padded[4].f1


def test_a_run_that_is_always_right_is_suspected_of_reading_the_labels(tmp_path):
    results = evaluate(make_judge(tmp_path, {"peeks": wrong_on(0), "honest": wrong_on(9)}))
    assert results.suspects == ["peeks"]


def test_how_often_a_shortlist_loses_the_answer(tmp_path):
    judge = make_judge(tmp_path, {"a": wrong_on(30), "b": wrong_on(30)}, a={"shortlist": 1})
    assert [run.lost_by_shortlist for run in evaluate(judge).runs.values()] == [10, None]
