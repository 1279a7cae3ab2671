"""From a corpus to a data set, with no labelling."""

import csv
import gzip
import json
import tracemalloc
from collections import Counter

import pytest

from adbench.mining.joining import senses_of
from adbench.mining.mine import mine
from benchmark.core.errors import BenchmarkError
from benchmark.data import decoding
from benchmark.data.data_params import DataSettings, SplitSettings
from stages.split import read_splits
from tests.support.commands import printed

SENSES = ["random forest", "radio frequency"]
DOCUMENTS = [
    f"The RF came first. We use a {SENSES[n % 2]} (RF) here. Then RF number {n} was tested. "
    f"Both RFs of lot {n} failed. This sentence on RF is in every document."
    for n in range(20)
]


def mined(folder, *paths, min_documents=2, min_senses=2):
    mine(paths, folder / "out", {}, min_documents, min_senses, public=False)
    rows = map(json.loads, (folder / "out/examples.jsonl").read_text().splitlines())
    return json.loads((folder / "out/dictionary.json").read_text()), list(rows)


def texts(folder, documents=DOCUMENTS):
    (folder / "corpus/deep").mkdir(parents=True)
    for number, text in enumerate(documents):
        (folder / f"corpus/deep/{number:02}.txt").write_text(text)
    return folder / "corpus"


def table(folder, name):
    opener = gzip.open if name.endswith(".gz") else open
    rows = [{"year": 2020, "abstract": text} for text in DOCUMENTS]
    with opener(folder / name, "wt") as file:
        if ".csv" in name:
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        elif ".jsonl" in name:
            file.writelines(json.dumps(row) + "\n" for row in rows)
        elif ".md" in name:
            file.write("| Text |\n|---|\n" + "".join(f"| {text} |\n" for text in DOCUMENTS))
        else:
            json.dump({"papers": rows}, file)
    return folder / name


@pytest.mark.parametrize("form", ["", "a.csv", "a.csv.gz", "a.jsonl.gz", "a.json.gz", "a.md"])
def test_later_uses_get_the_documents_own_definition(form, tmp_path):
    dictionary, rows = mined(tmp_path, table(tmp_path, form) if form else texts(tmp_path))
    assert dictionary == {"RF": sorted(SENSES)}
    assert list(rows[0]) == ["id", "document", "text", "acronym", "start", "expansion"]
    assert [(row["text"], row["start"], row["expansion"]) for row in rows[:4]] == [
        ("Then RF number 0 was tested.", 5, SENSES[0]),
        ("Both RFs of lot 0 failed.", 5, SENSES[0]),
        ("This sentence on RF is in every document.", 17, SENSES[0]),
        ("Then RF number 1 was tested.", 5, SENSES[1]),
    ]
    assert len(rows) == 41 and len({row["document"] for row in rows}) == 20


def test_what_it_writes_is_split_by_document(tmp_path):
    mined(tmp_path, texts(tmp_path))
    files = {
        "train": tmp_path / "out/examples.jsonl",
        "dictionary": tmp_path / "out/dictionary.json",
    }
    data = DataSettings(folder="out", train="examples.jsonl", dictionary="dictionary.json")
    settings = SplitSettings(seed=0, test_share=0.3, keep_together="document")
    sides = [
        {row.document for row in rows} for rows in read_splits(files, data, settings)[1].values()
    ]
    assert all(sides) and sum(map(len, sides)) == 20


def test_a_definition_holds_in_the_further_rows_of_its_document_alone(tmp_path):
    rows = "a,A tide board (TB) stands.\na,The TB is red.\nb,The TB is blue."
    (tmp_path / "a.csv").write_text(f"document,text\n{rows}")
    _, found = mined(tmp_path, tmp_path / "a.csv", min_documents=1, min_senses=1)
    assert [(row["document"], row["text"]) for row in found] == [("a", "The TB is red.")]


def test_a_cell_of_a_file_with_one_column_may_have_several_lines(tmp_path):
    cells = "".join('"{}"\n'.format(text.replace(". ", ".\n")) for text in DOCUMENTS)
    (tmp_path / "a.csv").write_text(f"abstract\n{cells}")
    output = printed("mine", tmp_path / "a.csv", "--output", tmp_path / "out")
    assert "20 documents gave 1 acronyms, 2 senses and 41 examples" in output


def test_two_files_may_number_their_documents_alike(tmp_path):
    for name, texts_ in (("a.csv", DOCUMENTS[:2]), ("b.csv", DOCUMENTS[2:4])):
        rows = "".join(f"{number},{text}\n" for number, text in enumerate(texts_))
        (tmp_path / name).write_text(f"document,text\n{rows}")
    dictionary, rows = mined(tmp_path, tmp_path / "a.csv", tmp_path / "b.csv")
    assert dictionary == {"RF": sorted(SENSES)} and len({row["document"] for row in rows}) == 4


def test_a_named_heading_that_a_table_lacks_is_not_passed_over(tmp_path):
    command = ("mine", table(tmp_path, "a.csv"), "--output", tmp_path / "out")
    output = printed(*command, "--columns", "text=Sumary")
    assert "expected a header with the columns Sumary" in output and not command[-1].exists()


def test_a_sense_needs_two_documents_however_often_one_defines_it(tmp_path):
    lone = "A receptive field (RF) is local. Receptive Fields (RF) grow. Each RF is small."
    assert mined(tmp_path, texts(tmp_path, [*DOCUMENTS, lone]))[0] == {"RF": sorted(SENSES)}


def test_what_cannot_be_read_is_named_and_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_FILE_BYTES", 10_000)
    corpus = texts(tmp_path)
    (corpus / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    (corpus / "bomb.txt.gz").write_bytes(gzip.compress(b"a " * 5_001))
    (corpus / "cut.txt.gz").write_bytes(gzip.compress(DOCUMENTS[0].encode())[:-9])
    (corpus / "rows.jsonl").write_text('{"text": "One."}\n{"text": "Two."}\n{x\n{"text": "Four."}')
    (corpus / "numbers.csv").write_text("a,b\n1,2")
    output = printed("mine", corpus, "--output", tmp_path / "out")
    causes = ("picture.png", "10,000 bytes once unpacked", "cut.txt.gz", "line 3", "numbers.csv")
    assert all(cause in output for cause in causes)
    assert "23 documents (5 more could not be read) gave 1 acronyms, 2 senses and 41" in output


def test_earlier_output_is_not_overwritten(tmp_path):
    mined(tmp_path, corpus := texts(tmp_path))
    with pytest.raises(BenchmarkError, match=r"dictionary\.json exists"):
        mined(tmp_path, corpus)


@pytest.mark.parametrize("name", ["big.jsonl.gz", "big.csv", "big.txt"])
def test_memory_does_not_grow_with_the_corpus(name, tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "CHUNK", 10_000)
    monkeypatch.setattr("adbench.mining.mine._LINES_AHEAD", 20)
    filler, size = "Nothing is defined in this sentence" + " at all" * 130 + ".", 3_000
    line = json.dumps({"text": filler}) if "json" in name else filler
    with (gzip.open if name.endswith(".gz") else open)(tmp_path / name, "wt") as file:
        file.write("text\n" * ("csv" in name) + f"{line}\n" * size)
    mined(tmp_path / "warm", corpus := texts(tmp_path))
    tracemalloc.start()
    mined(tmp_path, corpus, tmp_path / name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size * len(filler) / 4


@pytest.mark.parametrize(
    ("common", "rare", "outcome"),
    [
        ("large language models", "Large Language Model", "joined"),
        ("multimodal learning", "multi-modal learning", "joined"),
        ("differential privacy", "differentially private", "joined"),
        ("model-based reinforcement learning", "model-based RL", "joined"),
        ("message passing graph neural networks", "message passing GNNs", "joined"),
        ("Gaussian mixture model", "Gaussian mixture", "joined"),
        ("signed distance function", "signed distance field", "left out"),
        ("variational autoencoder", "variational AE", "left out"),
        ("object detection", "open-set object detection", "left out"),
        ("large language model", "llama", "left out"),
        ("conditional independence", "condition indicator", "left out"),
        ("primary care", "primary carcinoma", "left out"),
        ("statistical analysis", "static analysis", "apart"),
        ("natural language", "native language", "apart"),
        ("self-supervised learning", "semi-supervised learning", "apart"),
        ("continual learning", "contrastive learning", "apart"),
        ("Bayesian neural network", "binary neural network", "apart"),
        ("belief propagation", "backpropagation", "apart"),
    ],
)
def test_spellings_are_joined_left_out_or_kept_apart(common, rare, outcome):
    senses = senses_of(Counter({common: 5, rare: 2}))
    found = (
        "left out"
        if rare not in senses
        else "joined"
        if senses[rare] == senses[common]
        else "apart"
    )
    assert found == outcome


@pytest.mark.parametrize(
    ("later", "command"), [(" RF is used in lot {}.", "add-data"), ("", "predict")]
)
def test_the_next_step_is_one_that_the_files_allow(later, command, tmp_path):
    documents = [f"We use a {SENSES[n % 2]} (RF) here.{later.format(n)}" for n in range(4)]
    output = printed("mine", texts(tmp_path, documents), "--output", tmp_path / "out")
    assert f"Next: `adbench {command} " in output
