"""The headings, shapes and encodings that published glossaries and data sets have."""

import io
import json
from dataclasses import replace

import openpyxl
import pytest

from adbench.commands.options import parse_named
from baselines.common.run import Run
from benchmark.core.errors import BenchmarkError
from benchmark.core.metrics import measure_scores
from benchmark.core.prepared import Row, with_candidates
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from benchmark.data.predictions import read_predictions

RF = {"RF": ["radio frequency", "random forest"]}
BODY = "RF,radio frequency\nRF,random forest\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"ABBR,Description\n{BODY}"),
        ("a.csv", f"SF,LF\n{BODY}"),
        ("a.csv", f"Glossary\n{BODY}"),
        (
            "a.csv",
            "Term,Acronym,Description,Expansion\nx,RF,y,radio frequency\nx,RF,y,random forest",
        ),
        ("a.json", '{"RF": [["radio frequency", 12], [" random forest ", 7]]}'),
        ("a.json", '{"acronyms": {"RF": ["radio frequency", "random forest"]}}'),
        (
            "a.json",
            '{"year": 1, "rows": [{"short_term": "RF", "long_term": ["radio frequency", "random forest"]}]}',
        ),
        (
            "a.yml",
            "---\n- {acronym: RF, meaning: radio frequency}\n- {acronym: RF, meaning: random forest}",
        ),
        ("a.yaml", "RF:\n  - radio frequency\n  - random forest"),
        (
            "a.md",
            '# A\n| Acronym | Meaning | Note |\n|-|:-:|-|\n| **RF** | radio frequency | "a \\| b |\n\n'
            "Text\n\nAcronym | Meaning | Note\n--- | --- | ---\nRF | random forest |  |",
        ),
    ],
)
def test_a_dictionary_in_any_shape(name, content, saved):
    assert read_dictionary(saved(content, name)) == RF


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", "ppm,parts per million", {"ppm": ["parts per million"]}),
        ("a.csv", "RF,RADIO FREQUENCY", {"RF": ["RADIO FREQUENCY"]}),
        (
            "a.json",
            '{"SF": "science fiction", "LF": "line feed"}',
            {"SF": ["science fiction"], "LF": ["line feed"]},
        ),
        ("a.yml", "NO: nitric oxide\n1E5: null", {"NO": ["nitric oxide"], "1E5": ["null"]}),
    ],
)
def test_an_entry_is_not_taken_for_something_else(name, content, expected, saved):
    assert read_dictionary(saved(content, name)) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", f"CODE,Wording\n{BODY}", "Got: CODE, Wording.*--columns"),
        ("a.json", '[{"code": "RF", "wording": "x"}]', "Got: code, wording.*--columns"),
        ("a.csv", "Acronym,Definition,Meaning\nRF,a,b", "Acronym, Definition, Meaning.*--columns"),
        ("a.tex", r"\acrodef{RF}{radio frequency, or not}", "is a .tex file. adbench reads CSV"),
        ("a.json", '{"RF": {"radio frequency": 12}}', "expected text as the sense"),
        ("a.md", "|Acronym|Meaning|\n|-|-|\n|A|b|\n\n|Acronym|Name|\n|-|-|", "other headings"),
        ("a.csv", f"AA,\nAB,\n{BODY}", "row 1: the sense is missing"),
        ("a.csv", 'AA,"alpha\nBB, beta\nCC, 5"', "quotation mark is not closed"),
        ("a.md", "*[RF]: radio frequency", "adbench reads CSV"),
        ("a.csv", "acronym,sense\nRF,x\nA,\nB,", "row 3: the sense is missing"),
    ],
)
def test_a_refusal_says_what_was_found_and_what_to_do(name, content, message, saved):
    with pytest.raises(BenchmarkError, match=message):
        read_dictionary(saved(content, name))


def test_any_heading_can_be_named(saved):
    file = saved(f"CODE,Wording 2,Wording\n{BODY}".replace("\nRF,", "\nRF,x,"))
    assert read_dictionary(file, parse_named(["acronym=code, sense=Wording"])) == RF
    with pytest.raises(BenchmarkError, match=r"Words\. Got: CODE"):
        read_dictionary(file, parse_named(["acronym=code,sense=Words"]))
    with pytest.raises(BenchmarkError, match="Did you mean 'sense'"):
        parse_named(["sens=Wording"])


def test_a_few_blank_entries_are_skipped_with_a_count(saved, capsys):
    assert read_dictionary(saved(f"acronym,sense\n{BODY}TBC,\n")) == RF
    assert "1 of 3 entries are blank" in capsys.readouterr().err


@pytest.mark.parametrize(
    "row",
    [
        {"text": "RF or RF", "start": 6, "length": 2, "label": "x"},
        {"tokens": ["RF", "or", "__ABB__"], "short_term": "RF", "long_term": "x"},
    ],
)
def test_other_ways_to_mark_the_acronym(row, saved):
    assert read_rows(saved(json.dumps([row]))) == [Row("row-1", "RF or RF", (6, 8), "x")]


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("cp1251", "Врач назначил КТ грудной клетки.,КТ,компьютерная томография"),
        ("iso2022_jp", "医師は胸部のCTを指示しました。,CT,コンピュータ断層撮影"),
        ("gbk", "医生说我需要做CT检查肺部。,CT,计算机断层扫描"),
        ("cp1252", "La ONU celebró su sesión número once.,ONU,Organización de las Naciones Unidas"),
    ],
)
def test_an_encoding_that_is_not_unicode_is_read_and_named(encoding, line, saved, capsys):
    (row,) = read_rows(saved(f"text,acronym,label\n{line}".encode(encoding)))
    assert f"{row.text},{row.acronym},{row.label}" == line
    assert "is read as" in capsys.readouterr().err


@pytest.mark.parametrize("word", ["tree", "café"])
@pytest.mark.parametrize("control", ["\x7f", "\f", "\x1b"])  # SDU-22 has the first
def test_a_control_character_brings_no_warning_about_the_encoding(control, word, saved, capsys):
    text = f"The RF was trained on every {word} in the set,{control} and then tested on the rest."
    (row,) = read_rows(saved(f"text\tacronym\tlabel\n{text}\tRF\trandom forest\n"))
    assert row.text == text
    assert not capsys.readouterr().err


def test_an_open_quotation_mark_swallows_no_row(saved):
    file = saved('text,acronym,label\n"An RF,RF,a\nOne RF,RF,b\nRF of 5",RF,c\n')
    with pytest.raises(
        BenchmarkError, match=r"row 2: one cell runs over 3 whole rows\. A quotation"
    ):
        read_rows(file)


def test_a_workbooks_carriage_return(saved):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["text", "acronym", "label"], ["An_x000D_\nRF", "RF", "x_x000D_"]):
        book.active.append(row)
    book.save(content)
    assert read_rows(saved(content.getvalue())) == [Row("row-1", "An\nRF", (3, 5), "x")]


def test_the_gold_column_is_never_scored_by_a_guess(saved):
    def heading(file, named=None, of_gold=""):
        return read_predictions(file, named or {}, of_gold)[1]

    assert heading(saved("id,label,predictions\n1,a,b\n2,b,a")) == "predictions"
    assert heading(saved("id,label,seconds\n1,a,3\n2,b,4")) == "label"
    with pytest.raises(BenchmarkError, match="both 'label' and 'mine' could be the predictions"):
        heading(file := saved("id,label,mine\n1,a,It is b.\n2,b,It is a."))
    assert heading(file, {"sense": "mine"}) == "mine"
    assert heading(saved("id,Form\n1,a"), {"sense": "Form"}, "Form") == "Form"


@pytest.mark.parametrize("method", ["bm25", "naive_bayes", "tfidf_svm"])
def test_text_without_spaces_has_words(method):
    def data(endings):
        texts = {"医院拍CT看骨头": "断层扫描", "电站装CT量电流": "互感器"}
        rows = [
            Row(t + end, t + end, (3, 5), label) for t, label in texts.items() for end in endings
        ]
        return with_candidates(rows, {"CT": list(texts.values())})

    train, test = data("了吗"), data("呢吧啊呀")
    test = replace(
        test, examples=[replace(e, text=f"他去{e.text}", span=(5, 7)) for e in test.examples]
    )
    (run := Run(method, {}, seed=0)).fit(train, train)
    rows = run.score(test.examples)
    assert measure_scores(test, rows).accuracy == 100 and all(len(set(row)) == 2 for row in rows)


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        *(("nasa", f"{name}.json") for name in ("earthdata", "egs", "hsf", "larc", "maf-sma")),
        ("gladis", "uad_dict.json"),
        ("gladis", "bio_umls_dict.json"),
    ],
)
def test_published_dictionaries_load_as_they_are(folder, name, real_file):
    assert len(read_dictionary(real_file(folder, name))) > 100
