import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adbench.expanding.text import mentions
from benchmark.data import decoding

ACRONYMS = ["CNN", "C", "C++", "GPS", "R&D", "IT", "A", "K", "nAb", "NGO", "copd", "RT", "RT-PCR"]
ACRONYMS += ["U.K. MOD", "MOD", "Dept. Ed", "O'NET", "Ha"]


def found(*chunks):
    text = "".join(chunks)
    return [text[slice(*mention.span_in_text)] for mention in mentions(chunks, ACRONYMS)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Two CNNs, (CNN) and a CNN's CNN-based GPSes.", ["CNNs", "CNN", "CNN", "CNN", "GPSes"]),
        ("it, cnn, CNNX, RCNN and CNN2 are other words", []),
        ("C++ or C, for R&D", ["C++", "C", "R&D"]),
        ("这是CNN模型", ["CNN"]),
        ("As in the U.K., it Has 5 K", ["K"]),
        ("nAbs, an N.G.O. and COPD, but no Copd", ["nAbs", "N.G.O.", "COPD"]),
        ("The U.K. MOD and the Dept.\nEd.", ["U.K. MOD", "Dept.\nEd"]),
        (
            "RT\u2011PCR, RT-\nPCR, RT - PCR, O\u2019NET",
            ["RT\u2011PCR", "RT-\nPCR", "RT", "O\u2019NET"],
        ),
    ],
)
def test_what_counts_as_a_mention(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "PM fell. We mean Particulate Matters (PM). The PM spoke.",
            [None, *["particulate matter"] * 2],
        ),
        ("PM (prime minister), then the post mortem (PM, 2020)", ["prime minister", "post mortem"]),
        ("An XQZ. Two extra quiet zones (EQZs) opened. One EQZ shut.", ["extra quiet zones"] * 2),
        (
            "The Office of Fair Trading (OFT) and electrocardiogram (ECG)",
            ["Office of Fair Trading", "electrocardiogram"],
        ),
        ("Fine Particulate\nMatter (P.M.) and PM", ["particulate matter"] * 2),
        ("The U.S. Geological Survey (USGS)", ["U.S. Geological Survey"]),
        ("The Food, Drug and Cosmetic (FDC) Act", ["Food, Drug and Cosmetic"]),
        ("It was a pity. Mud (PM) fell.", [None]),
        ("We took a problem (PM), a pretty big mess (PM) and a bus (USA).", [None, None]),
    ],
)
def test_a_definition_holds_from_where_it_stands(text, expected):
    dictionary = {"PM": ["particulate matter", "prime minister"]}
    assert [mention.defined_as for mention in mentions([text], dictionary)] == expected


def test_a_mention_gets_its_own_sentence_across_a_wrapped_line():
    (mention,) = mentions(["First one. The CNNs were\ntrained. Last one."], ACRONYMS)
    assert mention[:3] == ("The CNNs were\ntrained.", (4, 7), (15, 19))


@pytest.mark.parametrize(
    "text", ["Use a net, e.g. CNN.", "It was fed to a\nCNN.", "Smith et al. (2020) use a CNN."]
)
def test_what_does_not_end_a_sentence(text):
    assert [mention.sentence for mention in mentions([f"A title\n{text}"], ["CNN"])] == [text]


@given(
    st.lists(
        st.sampled_from(["CN", "N", "s", "e.g", " ", ". ", "\n", "IT", "Dept", "E", "d", "x" * 900])
    )
)
def test_how_a_text_is_cut_into_chunks_changes_nothing(chunks):
    assert list(mentions(chunks, ACRONYMS)) == list(mentions(["".join(chunks)], ACRONYMS))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("start", range(60, 66))
def test_a_stream_is_decoded_wherever_its_first_accent_falls(encoding, start, monkeypatch):
    monkeypatch.setattr(decoding, "CHUNK", 64)
    text = "a" * start + "é, the café has a CNN.\r\n" * 30
    assert "".join(decoding.read_chunks(io.BytesIO(text.encode(encoding)), "input")) == text
