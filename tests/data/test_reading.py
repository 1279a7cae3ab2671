"""However a file was saved, it gives the same rows, or a message with file, row and cause."""

import csv
import gzip
import io
import json
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmark.core.errors import BenchmarkError
from benchmark.core.prepared import Row, write_rows
from benchmark.data import limits
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from benchmark.data.predictions import read_gold, read_predictions

ROWS = [
    Row("007", 'The NA, or "aperture"; café €5.', (4, 6), "numerical aperture"),
    Row("2", "A NULL | result", (2, 6), "no upper limit"),
    Row("3", "Protein 1E5 binds\nfirst.", (8, 11), "None"),
]
KINDS = {
    "data set": (
        [
            ["id", "text", "acronym", "expansion"],
            *([r.id, r.text, r.acronym, r.label] for r in ROWS),
        ],
        read_rows,
        ROWS,
    ),
    "dictionary": (
        [
            ["acronym", "expansion"],
            ["NA", "the café, or tea"],
            ["NULL", "NaN"],
            ["1E5", "x"],
            ["NA", "y"],
        ],
        read_dictionary,
        {"NA": ["the café, or tea", "y"], "NULL": ["NaN"], "1E5": ["x"]},
    ),
    "predictions": (
        [["id", "prediction"], ["007", "the café; the tea"], ["1E5", "NA"]],
        lambda path: {n: entry.text("sense") for n, entry in read_predictions(path, {})[0].items()},
        {"007": "the café; the tea", "1E5": "NA"},
    ),
}


def delimited(table, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **{"lineterminator": "\n"} | options).writerows(table)
    return text.getvalue()


def objects(table):
    return [dict(zip(table[0], row, strict=True)) for row in table[1:]]


def workbook(table):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on the next sheet"])
    sheet = book.create_sheet()
    for row in table:
        sheet.append(row)
    book.save(content)
    return content.getvalue()


def untidy(table):
    header = [f" {name.title()} " for name in table[0]]
    return [["Acronyms, 2026 export"], [], header, table[1], [""] * len(header), *table[2:], []]


TEXT_FORMS = {
    "csv": delimited,
    "tsv": lambda table: delimited(table, "\t"),
    "semicolons": lambda table: delimited(table, ";"),
    "all quoted": lambda table: delimited(table, quoting=csv.QUOTE_ALL),
    "crlf": lambda table: delimited(table).replace("\n", "\r\n"),
    "no last line break": lambda table: delimited(table).rstrip(),
    "title, empty rows and another header": lambda table: delimited(untidy(table), ";"),
    "more columns, in another order": lambda table: delimited([["x", *r[::-1]] for r in table]),
    "json": lambda table: json.dumps(objects(table), ensure_ascii=False, indent=1),
    "json lines": lambda table: "\r\n\r\n".join(map(json.dumps, objects(table))),
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("form", TEXT_FORMS)
def test_every_form_in_every_encoding_reads_the_same(kind, form, saved):
    table, read, expected = KINDS[kind]
    for encoding in ENCODINGS:
        assert read(saved(TEXT_FORMS[form](table).encode(encoding))) == expected, encoding


@pytest.mark.parametrize("kind", KINDS)
def test_a_workbook_reads_the_same(kind, saved):
    table, read, expected = KINDS[kind]
    assert read(saved(workbook(untidy(table)), "input.xlsx")) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_a_gzipped_file_reads_the_same(kind, saved):
    table, read, expected = KINDS[kind]
    assert read(saved(gzip.compress(delimited(table).encode()), "input.csv.gz")) == expected


WORDS = st.text("ab é€,;|\t\"'=\n<", max_size=12)


@given(
    st.lists(st.tuples(WORDS, st.sampled_from(["NA", "C++", "1E5", "É."]), WORDS), min_size=1),
    st.sampled_from(list(TEXT_FORMS)),
    st.sampled_from(ENCODINGS[:3]),  # Only its words can tell the encoding of any other file.
)
def test_any_text_survives_any_form(tmp_path_factory, parts, form, encoding):
    cells = [
        [f"x{before} {acronym} {after}x", acronym, f"y{after}y"] for before, acronym, after in parts
    ]
    file = tmp_path_factory.getbasetemp() / "any.txt"
    file.write_bytes(TEXT_FORMS[form]([["sentence", "acronym", "label"], *cells]).encode(encoding))
    assert [[row.text, row.acronym, row.label] for row in read_rows(file)] == cells


@given(st.binary(max_size=40), st.integers(0, 150), st.sampled_from(list(TEXT_FORMS)))
def test_damage_gives_rows_or_a_message_never_a_crash(tmp_path_factory, noise, place, form):
    content = TEXT_FORMS[form](KINDS["data set"][0]).encode()
    file = tmp_path_factory.getbasetemp() / "damaged.txt"
    file.write_bytes(content[:place] + noise + content[place + 3 :])
    try:
        assert all(row.acronym and row.label for row in read_rows(file))
    except BenchmarkError as error:
        assert str(file) in str(error)


def test_sciads_position_picks_the_copy_that_was_labelled(saved):
    row = {"id": "D-1", "tokens": ["RF", "or", "RF", "."], "acronym": 2, "expansion": "forest"}
    assert read_rows(saved(json.dumps([row]))) == [Row("D-1", "RF or RF .", (6, 8), "forest")]


@pytest.mark.parametrize(
    ("sentence", "acronym", "start"),
    [("SVMs and SVM", "SVM", 9), ("two SVMs", "SVM", 4), ("AxB or A.B", "A.B", 7)],
)
def test_sdu22_has_no_position_so_a_whole_word_is_preferred(sentence, acronym, start, saved):
    row = {"ID": 1, "sentence": sentence, "acronym": acronym, "label": "x"}
    assert read_rows(saved(json.dumps([row])))[0].span == (start, start + len(acronym))


@pytest.mark.parametrize(
    "content",
    [
        '{"Hz": ["b, c", "B", "B"], "1E5": "c"}',
        'Hz,"b, c"\nHz,B\n1E5,c',
        "Hz\tb, c\nHz\tB\n1E5\tc",
        "Our terms\nHz;b, c\nHz;B\n1E5;c",
    ],
)
def test_a_dictionary_keeps_order_and_case_and_needs_no_header(content, saved):
    assert read_dictionary(saved(content)) == {"Hz": ["b, c", "B"], "1E5": ["c"]}


def test_stray_quotation_marks_in_tsv_swallow_no_row(saved):
    texts = ['"The RF was', "an RF", 'RF of 12"']
    file = saved("text\tacronym\tlabel\n" + "".join(f"{text}\tRF\tx\n" for text in texts))
    assert [row.text for row in read_rows(file)] == texts


def test_windows_1252_that_is_partly_valid_utf8(saved):
    text = "La «\xa0qualité\xa0» du PIB"
    assert read_rows(saved(f"text,acronym,label\n{text},PIB,x".encode("cp1252")))[0].text == text


def test_the_split_stages_rows_read_back(tmp_path):
    write_rows(tmp_path / "test.jsonl", ROWS)
    assert read_rows(tmp_path / "test.jsonl") == ROWS


@pytest.mark.parametrize("heading", ["prediction", "pred", "Predicted label"])
def test_a_prediction_goes_before_the_gold_label_beside_it(heading, saved):
    file = saved(json.dumps([{"id": 1, "label": "gold", heading: "guess"}]))
    assert read_predictions(file, {})[0]["1"].text("sense") == "guess"


def test_predictions_are_not_taken_for_gold(saved):
    with pytest.raises(
        BenchmarkError, match="expected a header with the columns expansion or label"
    ):
        read_gold(saved('[{"id": 1, "prediction": "a"}]'), {})


HEADER = "id,text,acronym,label\n1,an RF,RF,forest\n"
OBJECT = '{"id": 1, "text": "an RF", "acronym": "RF", "label": "forest"}'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + "1,an RF,RF,forest", "row 3: the id '1' is also that of .*row 2"),
        (HEADER + ",an RF,RF,forest", "row 3: the id is missing"),
        (HEADER + "\n2,an rf,RF,forest", "row 4: the acronym 'RF' is not in its sentence"),
        (HEADER + "2,an RF,RF,forests", "row 3: the label 'forests' is not in .*mean 'forest'"),
        (HEADER + "2,a GP,GP,forest", "row 3: the acronym 'GP' is not in the dictionary"),
        (HEADER + "2,an RF,RF", "row 3: the sense is missing"),
        (HEADER + "2,one, two RF,RF,forest", "row 3: expected 4 cells, got 5"),
        (HEADER + '2,"an RF', "row 3: .*cut short"),
        (HEADER + HEADER, "row 3: the header stands here again"),
        ("text,sentence,acronym,label\na,b,c,d", "row 1: both 'text' and 'sentence'"),
        ("text,acronym,sense,sense 2\na,b,c,d", "row 1: both 'sense' and 'sense 2'"),
        ("words,acronym,label\na,b,c", "expected a header with the columns text or sentence"),
        ("text,acronym,label\n", "at least one row"),
        ("", "an empty file"),
        (f"[{OBJECT},\n{OBJECT[:20]}", "line 2: .*cut short"),
        (f"{OBJECT}\n{OBJECT[:20]}", "line 2: .*cut short"),
        (f"[{OBJECT}, 5]", "row 2: expected an object"),
        ('[{"text": "a", "text": "b"}]', "the key 'text' stands twice"),
        ('[{"tokens": ["RF"], "acronym": 1, "label": "x"}]', "row 1: the acronym's position 1"),
        ("é".encode() + HEADER.encode() + b"\xe9", "line 3: not valid utf-8"),
        (HEADER.encode("utf-16")[:-1], "cut short"),
        (workbook([["text"]])[:-40], "not a whole xlsx workbook"),
        ("[" * 100_000, "at most 16 levels of nesting"),
        ("[" * 17 + "]" * 17, "at most 16 levels of nesting"),
        (HEADER + f"2,RF {'x' * 100_000},RF,forest", "row 3: expected a text of at most 100,000"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) and value[:1].isalpha() else "",
)
def test_a_fault_is_named_with_its_file_and_row(content, message, saved):
    with pytest.raises(BenchmarkError, match=rf"input\.txt.*{message}"):
        read_rows(saved(content), {"RF": ["forest"]})


def test_a_file_past_the_size_limit_is_refused_unread(saved):
    with (file := saved("")).open("wb") as sparse:
        sparse.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(BenchmarkError, match="at most 1,000,000,000 bytes"):
        read_rows(file)


def test_the_limit_on_candidates(saved):
    senses = [f"sense {number}" for number in range(limits.MAX_CANDIDATES)]
    assert read_dictionary(saved(json.dumps({"A": senses}))) == {"A": senses}
    with pytest.raises(BenchmarkError, match="at most 5,000 senses for 'A'"):
        read_dictionary(saved(json.dumps({"A": [*senses, "one more"]})))


def test_an_acronyms_patterns_are_compiled_once_however_many_there_are(monkeypatch, tmp_path):
    lines = [f"A{n} and A{n}\tA{n}\tsense\n" for n in range(300)]
    (file := tmp_path / "rows.tsv").write_text("text\tacronym\tlabel\n" + "".join(lines * 3))
    patterns, build = [], re._compiler.compile
    monkeypatch.setattr(re._compiler, "compile", lambda *x: patterns.append(x[0]) or build(*x))
    assert len(read_rows(file)) == 900
    assert 0 < sum("A299" in pattern for pattern in patterns) <= 3
