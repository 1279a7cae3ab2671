"""Small model-written inputs of the kinds that are met in public data."""

import json
import re
import resource
import unicodedata

import pytest

from adbench.expanding.text import mentions
from benchmark.core.errors import BenchmarkError
from benchmark.data.data_params import DataSettings, SplitSettings
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from stages.split import read_splits
from tests.conftest import ROOT
from tests.support import ab3p
from tests.support.commands import printed
from tests.support.workspace import Workspace

FOLDER = ROOT / "tests/fixtures/inputs"
CASES = json.loads((FOLDER / "cases.json").read_text())


def cases(kind):
    chosen = {name: case for name, case in CASES.items() if case["type"] == kind}
    return pytest.mark.parametrize("case", chosen.values(), ids=chosen)


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


def defined(text, dictionary=()):
    return [[found.written, found.defined_as] for found in mentions([text], dictionary)]


@cases("command")
def test_a_command(case, monkeypatch):
    monkeypatch.chdir(FOLDER)
    output = printed(*case["arguments"])
    assert re.search(case["right"][0], output) and case.get("wrong", "Traceback") not in output


@cases("dictionary")
def test_a_dictionary(case):
    assert read_dictionary(FOLDER / case["file"]) == case["expected"]


@cases("text")
def test_a_text(case):
    assert defined(case["text"], case["dictionary"]) == case["expected"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See the [Bill of Materials](docs/bom.md) (BOM).", [["BOM", "Bill of Materials"]]),
        (r"A \emph{graph neural network} (GNN).", [["GNN", "graph neural network"]]),
        ('The Food Standards Agency (the "FSA").', [["FSA", "Food Standards Agency"]]),
        ("The Fair Trade Board's (FTB's) rule.", [["FTB", "Fair Trade Board"]]),
        ("By in vitro fertilisation (IVF).", [["IVF", "in vitro fertilisation"]]),
        ("A three-dimensional (3D) map.", [["3D", "three-dimensional"]]),
        ("It holds 2-deoxyglucose (DG).", [["DG", "2-deoxyglucose"]]),
        (r"A tide board~\cite{k} (TB).", [["TB", "tide board"]]),
        ("A [[tide board]][^1] (TB for short).", [["TB", "tide board"]]),
        ("The Regional\nReserve\nBoard's (RRB) rule.", [["RRB", "Regional Reserve Board"]]),
        ("Lorsqu'Air France (AF) vole.", [["AF", "Air France"]]),
        ("The D'Amico risk score (DRS).", [["DRS", "D'Amico risk score"]]),
        ("The FAQ (faq-and-questions.html) and a CLI (`command-line-interface`).", []),
        ("A Load Balancing Agent (aka LBA).", [["LBA", "Load Balancing Agent"]]),
        ("A Load Balancing Agent (LBA: a daemon).", [["LBA", "Load Balancing Agent"]]),
        ("A Load Balancing Agent (LBA [12]).", [["LBA", "Load Balancing Agent"]]),
        ("A Load Balancing Agent (LBA - see below).", [["LBA", "Load Balancing Agent"]]),
        ("The Office of Oral Health (OOH).", [["OOH", "Office of Oral Health"]]),
        ("The Department of Energy (DOE).", [["DOE", "Department of Energy"]]),
        ("A long short-\nterm memory (LSTM).", [["LSTM", "long short-term memory"]]),
        ("A model-\nbased tester (MT).", [["MT", "model-based tester"]]),
        ("A kernel dy- namical model (KDM).", [["KDM", "kernel dynamical model"]]),
        ("A multi-modal large model (MLM).", [["MLM", "multi-modal large model"]]),
        ("Given intravenous (iv) fluid.", [["iv", "intravenous"]]),
        ("Do (III) this, inspect valves (IV) and go.", []),
        ("AML were treated with cytarabine (AraC), and GNN-LRP (GNN).", []),
        ("Low haemoglobin (Hb).", [["Hb", "haemoglobin"]]),
        ("The JSON (json_parser.py), the ID (`id`), items (it), a net (see Fig 2) [12].", []),
    ],
)
def test_further_definitions(text, expected):
    assert defined(text) == expected


def test_definitions_in_the_ab3p_gold_set(real_file):
    file = real_file("ab3p", "gold.xml")
    manual = (ROOT / "docs/predict.md").read_text()
    for half in ("development", "held out"):
        found = ab3p.scores(file, half)
        assert found["f1"] >= 83.5 and found["precision"] >= 96
        assert " | ".join(map(str, found.values())) in manual


@pytest.mark.parametrize(("listed", "written"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_an_accent_matches_however_it_is_composed(listed, written, saved):
    acronym, text = unicodedata.normalize(listed, "ÉU"), unicodedata.normalize(written, "Aux ÉU.")
    (found,) = mentions([text], [acronym, "U"])
    assert text[slice(*found.span_in_text)] == text[4:-1] and acronym in found.sentence
    for in_column in (acronym, text[4:-1]):
        file = saved("rows.csv", f"text,acronym,sense\n{text},{in_column},x")
        assert read_rows(file, {acronym: ["x"]})[0].acronym == acronym


def test_copies_that_compose_an_accent_otherwise_are_one_sense_and_one_sentence(saved):
    senses = ["réseau neuronal", "route nationale"]
    lines = "".join(f"Le RN numéro {n} apprend,RN,{senses[n % 2]}\n" for n in range(20))
    file = saved("rows.csv", f"text,acronym,sense\n{lines}{unicodedata.normalize('NFD', lines)}")
    data, settings = DataSettings(folder=".", train="rows.csv"), SplitSettings(seed=0, folds=10)
    dictionary, splits = read_splits({"train": file}, data, settings)
    found = [(row.label, row.fold) for row in splits["test"]]
    assert found[:20] == found[20:] and {label for label, _ in found} == set(dictionary["RN"])
    assert sorted(unicodedata.normalize("NFC", sense) for sense in dictionary["RN"]) == sorted(
        senses
    )


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Two RCTs compared the CTs.", 22),
        ("Two microCTs.", 9),
        ("A CTscan and two CTs.", 2),
        ("A CT, and a **CT**.", 14),
        ("A CT, and a <b>CT</b>.", 15),
        ("A **CT**, and a **CT**.", 4),
    ],
)
def test_the_occurrence_that_a_row_means_whatever_the_other_rows_hold(text, start, saved):
    others = "".join(f"A CT or CT {n},CT,x\n" for n in range(3))
    file = saved("rows.csv", f'text,acronym,sense\n"{text}",CT,x\n{others}')
    assert [row.span[0] for row in read_rows(file)] == [start, 2, 2, 2]


def test_a_markdown_table_goes_on_after_a_blank_line_but_not_into_prose(saved):
    rows = "| A | x |\n\n| B | y |\n| C | z |\n| - | - |\n| D | w |\n\nHome | Back\n"
    file = saved("a.md", f"| acronym | sense |\n|---|---|\n{rows}")
    assert read_dictionary(file) == {"A": ["x"], "B": ["y"], "C": ["z"], "D": ["w"]}


def test_a_footnotes_mark_hides_no_acronym():
    found = mentions(["The CT\u00b9 and I\u00b2C, but ICT\u00b2."], ["CT", "I\u00b2C", "C"])
    assert [each.written for each in found] == ["CT", "I\u00b2C"]


def test_an_entry_is_not_found_inside_an_address_or_a_joined_word():
    text = "www.x.org/ID, x.org/ID, ID@x.org, P&ID and P&amp;ID, but ID@5, ID/ID and R&amp;D."
    assert [x.written for x in mentions([text], ["ID", "R&D"])] == [*["ID"] * 3, "R&amp;D"]


def test_an_entry_is_not_found_inside_a_number():
    text = "12.50, $.50, v1.50, 1,50 and 2.5G at 10:50, but 50, 5G and 802.11."
    assert [each.written for each in mentions([text], ["50", "5G", "802.11"])] == [
        "50",
        "5G",
        "802.11",
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.md",
            "# Terms\n\nProse, with a comma.\n\n```csv\nacronym,sense\nTB,tide board\n```\nMore.",
        ),
        ("a.md", "```sh\nls\n```\n" + "\n" * 40 + "~~~\nTB;tide board\n~~~"),
        ("a.csv", "```\nacronym,sense\nTB,tide board\n```\n"),
        ("a.md", "Here:\n```yaml\n- TB: tide board\n```"),
        ("a.txt", "Sure:\n```csv\nacronym,sense\nTB,tide board```\nHope that helps, Sam"),
        ("a.yaml", "acronyms:\n- [TB, tide board]\n-"),
        ("a.tsv", '"acronym"\t"sense"\n"TB"\t"tide board" \n'),
        ("a.csv", 'acronym,\tsense\nTB,\t"tide board"\n'),
        ("a.json", '[{"TB": ["tide board"]}]'),
        ("a.csv", 'acronym;sense\n"TB"  ; "tide board" \n'),
    ],
)
def test_further_dictionaries(name, text, saved):
    assert read_dictionary(saved(name, text)) == {"TB": ["tide board"]}


TEXTS = ["An RA and an RA", "No RA here but RA there"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("where", [13, 3]),
        ("from one", [14, 4]),
        ("end", [15, 5]),
        ("word", [4, 1]),
        ("occurrence", [2, 1]),
        ("span", ['"[13, 15]"', "3-5"]),
    ],
)
def test_a_column_says_which_occurrence_is_meant_if_it_is_listed_or_named(heading, cells, saved):
    rows = "".join(f"{text},RA,x,{cell}\n" for text, cell in zip(TEXTS, cells, strict=True))
    file, named = saved("rows.csv", f"text,acronym,sense,{heading}\n{rows}"), {}
    if heading not in ("occurrence", "span"):
        with pytest.raises(BenchmarkError, match="position=HEADING"):
            read_rows(file)
        named = {"position": heading}
    assert [row.span for row in read_rows(file, named=named)] == [(13, 15), (3, 5)]
    assert [row.span for row in read_rows(file, named={"position": "-"})] == [(3, 5), (3, 5)]


@pytest.mark.parametrize("heading", ["annotator", "index", "fold", "year", "score"])
@pytest.mark.parametrize("cells", [(1, 1, 2), (4, 2, 3), (0, 1, 2), (13, 2020, 7)])
def test_a_column_of_numbers_that_fits_by_chance_is_ignored(heading, cells, saved):
    rows = (f"{text},RA,x,{n}\n" for text, n in zip([*TEXTS, "Our RA"], cells, strict=True))
    found = read_rows(saved("rows.csv", f"text,acronym,sense,{heading}\n{''.join(rows)}"))
    assert [row.span[0] for row in found] == [3, 3, 4]


@pytest.mark.parametrize("heading", ["correct", "is_correct", "match", "hit"])
@pytest.mark.parametrize("text", ["", "An RA"])
def test_a_mark_on_predictions_drops_no_wrong_answer(heading, text, saved):
    rows = f"{text},RA,a,a,1\n{text},RA,b,a,0"
    file = saved("results.csv", f"sentence,acronym,label,predicted,{heading}\n{rows}")
    assert "accuracy   50" in printed("score", "--gold", file, "--predictions", file)


@pytest.mark.parametrize("joint", ["; ", " / ", ", ", " or ", "\n"])
def test_several_senses_in_one_cell_are_not_taken_for_one(joint, saved):
    with pytest.raises(BenchmarkError, match=r"row 2: .* may be several senses"):
        read_dictionary(saved("a.csv", f'acronym,sense\nRA,"room air{joint}right atrium"'))


def test_a_named_flag_skips_rows_or_is_switched_off(saved):
    file = saved("rows.csv", "text,acronym,sense,is_correct\nAn RA,RA,x,true\nMy RA,RA,y,false")
    labels = [[r.label for r in read_rows(file, named={"correct": x})] for x in ("is_correct", "-")]
    assert labels == [["x"], ["x", "y"]]


@pytest.mark.parametrize(
    "marked", ["<a>RA</a>", "[E] RA [/E]", "**RA**", "__RA__", "[[RA]]", "`RA`", "⟦RA⟧", "((RA))"]
)
def test_a_marked_occurrence_is_the_one_meant(marked, saved):
    (row,) = read_rows(saved("rows.csv", f"text,acronym,sense\nAn RA and an {marked},RA,x"))
    assert row.span[0] == 13 + marked.index("RA")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("sense,offset\nAn RA and an RA,RA,x,99", "'offset' does not point at it"),
        (
            "sense,at\nAn RA and an RA,RA,x,13\nMy RA,RA,x,3\nOur RA,RA,x,9",
            "row 4: the column 'at'",
        ),
        ("sense\n*RA* or RA,RA,x\n*RA*,RA,x\nRA or RA,RA,x", "row 4: its mark does not point"),
        ("LF,label\nAn RA,RA,right atrium,1\nMy RA,RA,red apple,0", "all flags or numbers"),
        ("sense,correct\nAn RA,RA,x,1\nAn RA,RA,y,0\nAn RA,RA,z,?", "'correct' seems to mark"),
        ("sense,a,b\nAn RA and an RA,RA,x,3,13", "disagree on which occurrence"),
        ("candidate,label\nAn RA,RA,x,1\nAn RA,RA,y,0", "a row for each candidate.*sense=HEADING"),
        ("sense,flag\nAn RA,RA,x,1\nAn RA,RA,y,0", "'flag' seems to mark some rows as wrong"),
        ("sense,is_correct\nAn RA,RA,x,true\nMy RA,RA,y,false", "'is_correct' seems to mark"),
    ],
)
def test_what_is_not_plain_is_refused(rows, message, saved):
    with pytest.raises(BenchmarkError, match=message):
        read_rows(saved("rows.csv", f"text,acronym,{rows}"))


def test_a_yes_or_no_column_about_something_else_is_ignored(saved):
    file = saved("rows.csv", "text,acronym,sense,checked\nAn RA,RA,x,1\nMy RA,RA,y,0")
    assert [row.label for row in read_rows(file)] == ["x", "y"]


@pytest.mark.parametrize(
    ("gold", "predictions", "message"),
    [
        ("text,sense\na,x\nb,y", "text,prediction\na,x\nc,y", "other sentences"),
        ("acronym,sense\nA,x\nA,z\nB,y", "acronym,prediction\nB,y\nA,x\nA,z", "another sense"),
        ("uid,sense\na,x\nb,y", "uid,prediction\nb,y\na,x", "id=HEADING"),
        ("text,sense\na,x\nb,y", "input,prediction\nb,y\na,x", "another order"),
        ("Satz,sense\nso ist es,x", "Satz,prediction\nso war es,x", "other sentences"),
        ("text,at,sense\na,4,x\na,9,y", "text,at,prediction\na,9,y\na,4,x", "another order"),
        ("n,text,sense\n0,a,x\n1,b,y", "n,text,prediction\n0,b,y\n1,a,x", "accuracy  100"),
        ("text,sense,is_correct\na,x,1\na,y,0", "text,prediction\na,x", "accuracy  100"),
        (",label\n0,a b\n1,c", ",prediction\n0,a b\n1,a b", "accuracy   50"),
        ("label\na b\nc", ",prediction\n0,a b\n1,c", "accuracy  100"),
        ("example_id,sense\n1,x\n2,y", "Example ID,prediction\n2,y\n1,x", "another order"),
        ("sense\nx", "prediction\ny\nx", "cannot be paired"),
        ("id,text,sense\n1,a,x\n2,b,y", "id,text,prediction\n1,b,y\n2,a,x", "that of another id"),
        ("text,sense\na,x\na,y\nb,z", "text,prediction\nb,z\na,y\na,x", "also has another sense"),
        ("text,sense\nA b,x\nc,y", "context,prediction\na  b,x\nc,y", "accuracy  100"),
    ],
)
def test_score_pairs_no_rows_that_differ(gold, predictions, message, saved):
    files = ("--gold", saved("g.csv", gold), "--predictions", saved("p.csv", predictions))
    assert message in printed("score", *files)


@pytest.mark.parametrize(
    "text", ["[" * 5_000 + "]" * 5_000, "".join(f"{' ' * n}a:\n" for n in range(2_000))]
)
def test_deeply_nested_yaml_gets_one_line(text, saved):
    with pytest.raises(BenchmarkError, match="nested too deeply"):
        read_dictionary(saved("deep.yaml", text))


def test_a_disk_too_full_for_a_database_gets_one_line(tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3_000, 3_000))

    output = Workspace.light(tmp_path).run(
        "adbench", "repro", fails=True, preexec_fn=limit_file_size
    )
    assert "Check the free space" in output.splitlines()[-1]


@pytest.mark.parametrize("flags", ["Y N", "x ", "right wrong", "+1 -1", "WAHR FALSCH", "1e0 0e0"])
@pytest.mark.parametrize("heading", ["Correct?", "gold_label", "is_true"])
def test_wrong_candidates_are_skipped_however_they_are_flagged(heading, flags, saved):
    yes, no = flags.split(" ")
    file = saved("rows.csv", f"text,acronym,sense,{heading}\nAn RA,RA,a,{no}\nAn RA,RA,b,{yes}")
    assert [row.label for row in read_rows(file)] == ["b"]


@pytest.mark.parametrize("place", ["span: [13, 15]", "meta: {offset: 13}", "spans: [[13, 15]]"])
def test_a_nested_offset_is_read(place, saved):
    file = saved("rows.yaml", f"- {{text: An RA and an ra, acronym: RA, sense: x, {place}}}")
    assert [(row.text, row.span) for row in read_rows(file)] == [("An RA and an RA", (13, 15))]


def test_a_row_with_one_occurrence_needs_no_mark(saved):
    file = saved("rows.csv", "text,acronym,sense\nRA or *RA*,RA,x\n*RA*,RA,x\nMy RA,RA,x")
    assert [row.span[0] for row in read_rows(file)] == [7, 1, 3]


def test_an_audit_lists_damaged_rows_of_every_kind(saved):
    rows = "1,An RA,RA,x\n2,An, RA,RA,x\n1,My RA,RA,x\n,Our RA,RA,x\n3,None,RA,x"
    assert "4 of 5 rows" in printed("audit", saved("a.csv", f"id,text,acronym,sense\n{rows}"))
    row = json.dumps({"text": "An RA", "acronym": "RA", "sense": "x"})
    assert "2 of 4 rows" in printed("audit", saved("a.jsonl", f"{row}\n{row}\n{{x\nnull"))


def test_an_audit_sees_a_copy_whose_accents_are_decomposed(saved):
    text = "text,acronym,sense\nLe ÉA va.,ÉA,état"
    files = saved("a.csv", text), saved("b.csv", unicodedata.normalize("NFD", text))
    assert "1 examples have a sentence of it, and 1 an acronym" in printed("audit", *files)


@pytest.mark.parametrize("text", ["? [a, b]\n: c", "- [[a]]: b"])
def test_a_yaml_key_that_is_no_text_gets_one_line(text, saved):
    with pytest.raises(BenchmarkError, match="expected text as a key"):
        read_dictionary(saved("keys.yaml", text))
