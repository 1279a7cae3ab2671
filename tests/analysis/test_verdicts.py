"""What a verdict rests on, and what it does not."""

import re

import pytest

from adbench.showing import results_frame
from benchmark.analysis import doubts
from benchmark.analysis.claims import OPPOSITE, SAME, SMALLER, UNKNOWN
from benchmark.analysis.evaluation import evaluate
from benchmark.report.contents import build_report
from benchmark.report.findings import about_the_paper, findings_on, trust
from benchmark.report.renderers import markdown
from tests.support.studies import corrected_p, make_judge, make_study, wrong_on

INTERPRETATION, SENTENCE = "interpretation_combination-x", "sentence_combination-x"
REFUTING = {INTERPRETATION: wrong_on(0), SENTENCE: wrong_on(60)}


def test_an_unrelated_run_changes_no_verdict_and_no_p_value(tmp_path):
    runs = {
        INTERPRETATION: wrong_on(20),
        SENTENCE: wrong_on(10),
        "binary_classification-x": wrong_on(14),
    }
    others = {f"other{n}": wrong_on(5 * n) for n in range(6)}
    alone, among = (evaluate(make_judge(tmp_path, each)) for each in (runs, runs | others))
    assert alone.claims == among.claims and alone.claims[0].verdict == SMALLER
    assert corrected_p(alone, SENTENCE, INTERPRETATION) < corrected_p(
        among, SENTENCE, INTERPRETATION
    )


@pytest.mark.parametrize(("parameters", "order"), [(10**5, "xy"), (10**7, "yx")])
def test_each_encoder_has_its_own_verdict_and_the_largest_leads(parameters, order, tmp_path):
    second = {"interpretation_combination-y": wrong_on(60), "sentence_combination-y": wrong_on(0)}
    records = {name: {"parameters": parameters} for name in second}
    claim = evaluate(make_judge(tmp_path, REFUTING | second, **records)).claims[0]
    verdicts = {"x": OPPOSITE, "y": SAME}
    assert [(f.subject, f.verdict) for f in claim.findings] == [(e, verdicts[e]) for e in order]
    assert claim.verdict == verdicts[order[0]] and claim.findings[0].paper == 5.2


@pytest.mark.parametrize("seeds", [1, 3])
@pytest.mark.parametrize("spread", [0, 1])
def test_a_pair_has_one_interval_and_one_test_which_the_leaderboard_corrects(
    seeds, spread, tmp_path
):
    runs = {INTERPRETATION: [*map(wrong_on, (3, 0, 9))][:seeds], SENTENCE: wrong_on(30)}
    results = evaluate(judge := make_judge(tmp_path, runs | {"a": wrong_on(20)}, spread=spread))
    alone = judge.contrast(SENTENCE, INTERPRETATION)
    assert alone.f1 == results.claims[0].findings[0].difference
    assert corrected_p(results, SENTENCE, INTERPRETATION) >= round(alone.p, 6)
    assert all(each.p_value >= round(each.contrast.p, 6) for each in results.comparisons)


@pytest.mark.parametrize(
    ("encoder", "is_own", "expected"),
    [("bert", True, "contradicted"), ("bert", False, OPPOSITE), ("tiny", True, OPPOSITE)],
)
def test_only_the_papers_own_setting_can_contradict_it(encoder, is_own, expected, tmp_path):
    runs = {
        f"interpretation_combination-{encoder}": wrong_on(0, fooled_by_padding=90),
        f"sentence_combination-{encoder}": wrong_on(60, fooled_by_padding=90),
    }
    claims = evaluate(make_judge(tmp_path, runs, is_own=is_own)).claims
    assert claims[0].verdict == expected
    assert claims[0].findings[0].paper == {"bert": 7.73, "tiny": 5.2}[encoder]
    assert next(c.verdict for c in claims if c.statement.startswith("F1 moves")) == OPPOSITE


def test_a_run_with_one_seed_is_allowed_the_seeds_spread(tmp_path):
    runs = {INTERPRETATION: wrong_on(0), SENTENCE: wrong_on(15)}
    without, allowed = (
        evaluate(make_judge(tmp_path, runs, spread=spread)).claims[0].findings[0]
        for spread in (0, 1)
    )
    assert (without.verdict, allowed.verdict) == (OPPOSITE, SMALLER)
    narrow, wide = (each.difference.high - each.difference.value for each in (without, allowed))
    assert wide**2 - narrow**2 == pytest.approx(2 * 1.96**2, rel=1e-3)


def test_a_variant_stands_beside_its_parent_and_moves_no_rank_test_or_verdict(tmp_path):
    more = {f"{INTERPRETATION}-what_if": wrong_on(90), f"{SENTENCE}-what_if": wrong_on(0)}
    variants = {name: name.removesuffix("-what_if") for name in more}
    study = make_study(make_judge(tmp_path, REFUTING | more, variants=variants))
    results, without = study.results, evaluate(make_judge(tmp_path, REFUTING))
    assert (results.comparisons, results.claims) == (without.comparisons, without.claims)
    assert list(study.runs) == list(without.runs) and not results.learning_curve
    assert results.runs["contextad-x-what_if"].variant_of == "contextad-x"
    gain = results.against_parents[f"{SENTENCE}-what_if"].f1
    assert gain.low < gain.value == pytest.approx(100 - 2 * 100 * 80 / 180) and gain.low > 0
    assert f"| {SENTENCE}-what_if | 100.00 | +11.11 (" in markdown.render(build_report(study))


def test_a_methods_figure_is_that_of_its_best_run_on_validation(tmp_path):
    def good_on(good_split):
        return lambda split, n: wrong_on(9 if split == good_split else 90)(split, n)

    runs = {"a": good_on("test"), "b": good_on("validation"), "c": wrong_on(0)}
    results = evaluate(make_judge(tmp_path, runs, variants={"c": "a"}))
    assert results.run_of_each_method() == {"made up": "b"}


def test_a_fusion_shows_the_seeds_of_both_its_parts(tmp_path):
    runs = {INTERPRETATION: [wrong_on(0)] * 3, SENTENCE: wrong_on(60)}
    assert "| 3 and 1 |" in markdown.render(build_report(make_study(make_judge(tmp_path, runs))))


@pytest.mark.parametrize(
    ("record", "baseline", "expected"),
    [
        ({"curve": [70, 80, 84, 84.5]}, 90, []),
        ({"curve": [70, 75, 80, 84, 84.5]}, 90, [doubts.IMPROVING]),
        ({"curve": [70, 75, 82, 84, 84]}, 90, []),
        ({"curve": [70, 78, 82, 84]}, 90, [doubts.IMPROVING]),
        ({}, 60, [doubts.WEAK]),
        (
            {"method": "sentence_combination", "options": {"training": {"epochs": 1}}},
            90,
            [doubts.BRIEF],
        ),
    ],
)
@pytest.mark.parametrize("verdict", [OPPOSITE, SAME])
def test_a_doubt_stands_beside_a_verdict_either_way(record, baseline, expected, verdict, tmp_path):
    records = {SENTENCE: record, "counts": {"method": "most_frequent"}}
    runs = REFUTING | ({INTERPRETATION: wrong_on(120)} if verdict == SAME else {})
    results = evaluate(make_judge(tmp_path, runs | {"counts": wrong_on(baseline)}, **records))
    assert results.runs[SENTENCE].doubts == expected
    (finding,) = results.claims[0].findings
    own = [doubt for doubt in finding.doubts if doubt.startswith(SENTENCE)]
    assert (finding.verdict, own) == (verdict, [f"{SENTENCE} {doubt}" for doubt in expected])


@pytest.mark.parametrize(
    ("errors", "expected"), [((58, 60, 62), OPPOSITE), ((150, 0, 30), UNKNOWN)]
)
def test_a_verdict_takes_in_the_spread_of_the_seeds(errors, expected, tmp_path):
    runs = {INTERPRETATION: [wrong_on(0)] * 3, SENTENCE: [*map(wrong_on, errors)]}
    results = evaluate(make_judge(tmp_path, runs))
    (finding,) = results.claims[0].findings
    assert (finding.verdict, finding.seeds) == (expected, 3)
    assert results.runs[SENTENCE].metrics.accuracy == 80


def test_the_leaderboard_takes_in_the_seeds_spread_where_it_is_wider_than_allowed(tmp_path):
    runs = {
        "one": wrong_on(0),
        "far": [*map(wrong_on, (60, 100, 140))],
        "once close": [*map(wrong_on, (1, 1, 141))],
    }
    assert evaluate(make_judge(tmp_path, runs, spread=1)).beats("one") == ["far"]


def test_the_gap_is_followed_over_epochs_and_encoders(tmp_path):
    errors = {"x-short": 120, "x-long": 90, "x": 60, "y": 0}
    runs = {f"sentence_combination-{name}": wrong_on(count) for name, count in errors.items()}
    runs |= {f"interpretation_combination-{name}": wrong_on(0) for name in errors}
    records = {
        name: {
            "share": 0.5 if "-x-" in name else 1,
            "options": {"training": {"epochs": 8 if "long" in name else 4}},
            "parameters": 2 if "-y" in name else 1,
        }
        for name in runs
    }
    short, long, whole, larger = evaluate(make_judge(tmp_path, runs, **records)).learning_curve
    for point, what, other in ((short, "8 epochs", long), (whole, "y", larger)):
        ((name, change),) = point.further_changes.items()
        assert name == what and change.low > 0
        assert change.value == pytest.approx(other.gap.value - point.gap.value, abs=1e-5)
    assert not long.further_changes and not larger.further_changes


def test_runs_on_a_share_make_a_learning_curve_and_no_verdict(tmp_path):
    halves = {f"{INTERPRETATION}-half": wrong_on(30), f"{SENTENCE}-half": wrong_on(150)}
    halves["counts"] = wrong_on(200)
    records = {name: {"share": 0.5} for name in halves}
    records["counts"]["method"] = "most_frequent"
    study = make_study(make_judge(tmp_path, REFUTING | halves, **records))
    half, whole = study.results.learning_curve
    assert (half.share, whole.share) == (0.5, 1) and half.gap.high < whole.gap.value < 0
    assert half.gap_change.value == pytest.approx(whole.gap.value - half.gap.value, abs=1e-5)
    assert half.gap_change.low > 0 and half.runs["most_frequent"] == "counts"
    assert [finding.subject for finding in study.results.claims[0].findings] == ["x"]
    assert len(study.runs) == 3 and "| 150 | " in markdown.render(build_report(study))
    without = evaluate(make_judge(tmp_path, REFUTING))
    assert study.results.comparisons == without.comparisons


def test_the_learning_curve_shows_the_seeds_of_both_towers(tmp_path):
    halves = {f"{INTERPRETATION}-half": wrong_on(30), f"{SENTENCE}-half": wrong_on(150)}
    runs = {INTERPRETATION: [wrong_on(0)] * 3, SENTENCE: wrong_on(60)} | halves
    study = make_study(make_judge(tmp_path, runs, **{name: {"share": 0.5} for name in halves}))
    rows = markdown.render(build_report(study)).partition("F1 by training examples")[2]
    assert re.findall(r"^\| (150|300) \| \S+ \| (.+?) \|", rows, re.MULTILINE) == [
        ("150", "1"),
        ("300", "3 and 1"),
    ]


def test_a_runs_training_stands_beside_the_papers(tmp_path):
    records = {SENTENCE: {"pairs_seen": 1234}}
    study = make_study(make_judge(tmp_path, REFUTING, **records), recreates_paper=True)
    table = markdown.render(build_report(study)).partition("Training beside the paper's")[2]
    assert re.search(r"\| The paper \(quoted\) \| 45,031 \| 4 \| [\d,]+ \| 50,860 \|", table)
    assert re.search(rf"\| {SENTENCE} \| 300 \| . \| 1,234 \|", table)


def test_two_runs_side_by_side(tmp_path):
    def wrong_later(split, n):
        return wrong_on(0 if n < 10 else 14)(split, n)

    judge = make_judge(tmp_path, {"a": wrong_later, "b": wrong_on(10)})
    found = judge.contrast("a", "b")
    assert (found.only_first, found.only_second, list(found.slices)) == (10, 4, ["Seen sentence"])
    assert judge.contrast("b", "a").f1 == pytest.approx(found.f1.negated())
    assert "Only a is right on 10 test examples, and only b on 4." in found.describe("a", "b")


def test_the_tidy_table_has_each_number_once(tmp_path):
    def worse_on_validation(split, n):
        return wrong_on(30 if split == "test" else 60, fooled_by_padding=3)(split, n)

    frame = results_frame("p", evaluate(make_judge(tmp_path, {"a": worse_on_validation})))
    assert not frame.duplicated(["run", "split", "slice", "num", "retrained", "metric"]).any()
    asked = [{}, {"split": "validation"}, {"num": 4}, {"slice": "Seen sentence"}]
    plain = {"split": "test", "slice": "All", "num": 0, "metric": "accuracy"}
    values = frame.set_index(list(plain))["value"]
    assert [values[tuple((plain | each).values())] for each in asked] == [90, 80, 89, 0]


@pytest.mark.parametrize(
    ("errors", "epochs", "reason", "limits"),
    [
        (100, 2, "the opposite of the paper's", "1 seed; and the sentence tower had fewer epochs"),
        (21, 4, "so we cannot tell", "none of the paper's encoders; the trial has 1 seed."),
    ],
)
def test_the_summary_gives_the_direction_and_the_doubt(errors, epochs, reason, limits, tmp_path):
    runs = {INTERPRETATION: wrong_on(20), SENTENCE: wrong_on(errors)}
    record = {"method": "sentence_combination", "options": {"training": {"epochs": epochs}}}
    study = make_study(make_judge(tmp_path, runs, spread=3, **{SENTENCE: record}))
    (towers,) = findings_on(study.results)
    assert reason in about_the_paper(study, towers) and limits in trust(study, towers)
