"""Tables 3 to 6 and Figures 4 to 8, against a study that is small enough to work out here.

Each split has 300 examples of five acronyms, whose first of two senses is always gold. A wrong
answer is never a gold sense, so precision is 100, and recall is the accuracy.
"""

import csv
import io
from dataclasses import replace

import pytest

from benchmark.core.run_files import Details
from benchmark.report import findings, paper_figures
from benchmark.report.contents import build_report
from benchmark.report.model import Figure
from benchmark.report.renderers import spreadsheet
from benchmark.report.sections import paper, slices
from tests.support.studies import make_judge, make_study, wrong_on

RECREATION = {"recreates_paper": True}


def f1(errors):
    recall = 100 - errors / 3
    return 2 * 100 * recall / (100 + recall)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """The fusion takes alpha 0.9, where it answers as the sentence tower does."""
    runs = {
        "interpretation_combination-x": wrong_on(60, fooled_by_padding=30),
        "sentence_combination-x": wrong_on(30, fooled_by_padding=15),
    }
    return make_study(make_judge(tmp_path_factory.mktemp("scores"), runs, retrained=wrong_on(15)))


def columns(table, *titles):
    rows = csv.DictReader(io.StringIO(spreadsheet.render_table(table)))
    return [tuple(row[title] for title in titles) for row in rows]


def lines(panel):
    return {
        line.get_label(): (list(line.get_xdata()), list(line.get_ydata())) for line in panel.lines
    }


def test_table_3(study):
    assert columns(paper.table3(study), "Method", "Precision", "Recall", "F1") == [
        ("Interpretation combination", "100.00", "80.00", "88.89"),
        ("Sentence combination", "100.00", "90.00", "94.74"),
        ("Score fusion (ContextAD)", "100.00", "90.00", "94.74"),
    ]


def test_table_4(study):
    titles = ("Num", "Validation pairs", "Test pairs", "Test growth, %", "Test pairs per example")
    assert columns(paper.table4(study), *titles) == [
        ("none", "600", "600", "0.00", "2.00"),
        ("3", "900", "900", "50.00", "3.00"),
        ("4", "1200", "1200", "100.00", "4.00"),
    ]


def test_table_5(study):
    def statistics(few, many):
        figures = (
            (f1(few) + f1(many)) / 2,
            gap := f1(few) - f1(many),
            (gap / 2) ** 2,
            (many - few) / 3,
        )
        return tuple(f"{figure:.2f}" for figure in figures)

    found = columns(paper.table5(study), "Mean F1", "F1 range", "F1 variance", "Accuracy range")
    assert found == [statistics(60, 90), statistics(30, 45), statistics(30, 45)]
    assert found[0] == ("85.62", "6.54", "10.68", "10.00")


def test_a_fusion_that_answers_as_a_tower_ties_with_it(study):
    assert paper.table3(study).finding.endswith(
        "is sentence combination tied with ContextAD, interpretation combination."
    )
    assert "that of sentence combination tied with ContextAD with x." in paper.table5(study).finding
    assert "Its line hides that of sentence combination," in paper_figures.figure7(study).finding
    (steadiest,) = (claim for claim in study.results.claims if "steadiest" in claim.statement)
    assert "against sentence_combination-x: +0.00 F1 (+0.00 to +0.00" in steadiest.evidence


def test_table_6(study):
    """A step has 16 pairs, and each tower took four CPU seconds."""
    titles = ("Training pairs", "Training growth, %", "All pairs", "Steps per epoch")
    assert columns(paper.table6(study), *titles, "Training minutes") == [
        ("600", "0.00", "1800", "38", "0.1"),
        ("900", "50.00", "2700", "57", "0.1"),
        ("1200", "100.00", "3600", "75", "0.1"),
    ]


def test_the_fall_by_training_count(study):
    (row,) = slices.blocks(study)[4].rows
    assert list(map(str, row))[:3] == ["contextad-x", *[f"{f1(30) - f1(45):.1f}"] * 2]


def test_the_table_of_slices_defines_only_those_that_it_shows(study):
    table = slices.blocks(study)[0]
    assert columns(table, "Seen sentence", "Unseen sentence")[-1] == ("10", "290")
    assert table.note == "A seen sentence also stands in the training split."


def test_figure_4(study):
    drawn = lines(paper_figures.figure4(study).drawing.axes[0])
    curve = ([0, 0.9, 1], pytest.approx([f1(60), f1(30), f1(30)]))
    assert drawn["Validation"] == drawn["Test"] == curve and drawn["Chosen"][0] == [0.9, 0.9]


def test_figure_4_marks_the_alpha_of_every_seed_under_one_label(tmp_path):
    runs = {
        "interpretation_combination-x": [wrong_on(60), wrong_on(15)],
        "sentence_combination-x": [wrong_on(30)] * 2,
    }
    figure = paper_figures.figure4(make_study(make_judge(tmp_path, runs)))
    (panel,) = figure.drawing.axes
    marks = [line.get_xdata()[0] for line in panel.lines if line.get_color() == "k"]
    assert marks == [0, 0.9] and panel.get_legend_handles_labels()[1].count("Chosen") == 1
    assert "an alpha of 0 or 0.9 with x." in figure.finding
    assert lines(panel)["Validation"][1][0] == pytest.approx((f1(60) + f1(15)) / 2)


def test_figures_5_and_6(study):
    panels = [
        *paper_figures.figure5(study).drawing.axes,
        *paper_figures.figure6(study).drawing.axes,
    ]
    bars = [[(bar.get_center()[0], bar.get_height()) for bar in panel.patches] for panel in panels]
    assert bars == [[(pytest.approx(senses), 5)] for senses in (2, 3, 4)]


def test_figure_7(study):
    panels = map(lines, paper_figures.figure7(study).drawing.axes)
    assert [panel["Interpretation combination"] for panel in panels] == [
        ([3, 4], pytest.approx(values))
        for values in ([100, 100], [80, 70], [f1(60), f1(90)], [80, 70])
    ]


def test_figure_8(study):
    interpretation, sentence, fusion = map(lines, paper_figures.figure8(study).drawing.axes)
    assert interpretation["F1, original"] == ([3, 4], pytest.approx([f1(60), f1(90)]))
    for panel in (sentence, fusion):
        assert panel["F1, original"][1] == pytest.approx([f1(30), f1(45)])
        assert panel["F1, retrained"][1] == pytest.approx([f1(15)] * 2)
        assert panel["Accuracy, retrained"][1] == [95, 95]


def test_the_figures_of_cost_and_robustness(study):
    drawn = {b.file: b.drawing for b in build_report(study).blocks() if isinstance(b, Figure)}
    points = sorted(drawn["cost"].axes[0].lines[0].get_xydata().tolist())
    assert points == [[s, pytest.approx(f1(errors))] for s, errors in [(5, 60), (5, 30), (10, 30)]]
    accuracy = lines(drawn["robustness"].axes[1])
    assert accuracy["Sentence combination (x)"] == ([3, 4], [90, 85])


def test_a_method_whose_best_run_is_not_padded_holds_up_with_its_next_best(tmp_path):
    runs = {"best": wrong_on(30), "next": wrong_on(60, fooled_by_padding=30)}
    study = make_study(make_judge(tmp_path, runs, unpadded=["best"]))
    drawn = {b.file: b.drawing for b in build_report(study).blocks() if isinstance(b, Figure)}
    assert list(lines(drawn["robustness"].axes[1]).values()) == [([3, 4], [80, 70])]


def test_each_has_a_sentence_on_what_it_shows(study):
    found = {block.file: block.finding for block in paper.deliverables(study)}
    assert all(
        found[name] for name in [*(f"table{n}" for n in "3456"), *(f"figure{n}" for n in "478")]
    )
    assert "from 600 pairs to 1,200" in found["table4"]
    assert f"goes from {f1(30):.1f} at Num = 3 to {f1(45):.1f} at Num = 4" in found["figure7"]
    assert f"masked at test time, it changes it by {f1(15) - f1(30):+.1f}" in found["figure8"]


def test_any_run_can_stand_beside_the_papers_methods(tmp_path):
    runs = {"mine": wrong_on(45, fooled_by_padding=15), "other": wrong_on(9)}
    study = make_study(make_judge(tmp_path, runs, retrained=wrong_on(3), featured=["mine"]))
    assert columns(paper.table3(study), "Method", "F1") == [("Mine", f"{f1(45):.2f}")]
    assert columns(paper.table5(study), "Method", "F1 range") == [
        ("Mine", f"{f1(45) - f1(60):.2f}")
    ]
    assert lines(paper_figures.figure7(study).drawing.axes[3])["Mine"] == ([3, 4], [85, 80])
    assert lines(paper_figures.figure8(study).drawing.axes[0])["Accuracy, retrained"][1] == [99, 99]


def test_table_6_says_which_minutes_were_timed_in_another_precision(study, monkeypatch):
    stored = study.store.record

    def in_bf16_at_4(run, num=0):
        record = stored(run, num)
        details = Details(device="cpu", precision="bf16" if num == 4 else "fp32")
        fit = record.fits[0].model_copy(update={"details": details})
        return record.model_copy(update={"fits": [fit]})

    assert "compare only" not in paper.table6(study).note
    monkeypatch.setattr(study.store, "record", in_bf16_at_4)
    groups = "these groups: Num = none, 3 on cpu in fp32; Num = 4 on cpu in bf16."
    assert groups in paper.table6(study).note


def test_without_retraining_table_6_has_the_minutes_of_the_original_dictionary(tmp_path):
    runs = {"interpretation_combination-x": wrong_on(60), "sentence_combination-x": wrong_on(30)}
    table = paper.table6(make_study(make_judge(tmp_path, runs)))
    assert columns(table, "Training minutes") == [("0.1",), ("not run",), ("not run",)]


def test_the_papers_figures_stand_beside_another_encoders_on_the_page_alone(study):
    table = paper.table3(replace(study, settings=study.settings.model_copy(update=RECREATION)))
    assert columns(table, "F1", "Paper's F1 (quoted)")[1] == ("94.74", "91.80")
    assert "they are SciBERT's" in table.note
    assert ("94.74", "") in columns(table.csv, "F1", "Paper's F1 (quoted)")


def test_the_best_run_is_picked_on_validation(tmp_path):
    def differing(validation, test):
        return lambda split, n: wrong_on(validation if split == "validation" else test)(split, n)

    runs = {"lucky": differing(30, 10), "steady": differing(20, 12), "bad": wrong_on(200)}
    study = make_study(make_judge(tmp_path, runs, **{run: {"method": run} for run in runs}))
    assert findings.winner(study).startswith("steady is best on validation. Its test F1 is 97.96")
    assert findings.winner(study).endswith("It is not significantly better than lucky.")
