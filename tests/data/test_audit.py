import json

from benchmark.data.audit import Overlap, audit_files

TABLE = """id,text,acronym,label
1,An RF model,RF,random forest
2,an  RF model,RF,radio frequency
3,The RF band,RF,radio waves
4,A GP prior,GP,gaussian process
"""


def test_every_finding(tmp_path):
    senses = {"RF": ["random forest", "Random-Forests", "radio frequency"], "ML": ["a", "b"]}
    (tmp_path / "train.csv").write_text(TABLE)
    (tmp_path / "test.csv").write_text("text,acronym,label\nThe RF band,RF,x")
    (tmp_path / "senses.json").write_text(json.dumps(senses))
    audit = audit_files(tmp_path / "train.csv", tmp_path / "senses.json", [tmp_path / "test.csv"])
    assert (audit.examples, audit.acronyms, audit.pairs, audit.duplicates) == (4, 2, 9, 1)
    assert audit.conflicting_labels == [["1", "2"]]
    assert audit.missing_labels == [("3", "RF", "radio waves"), ("4", "GP", "gaussian process")]
    assert audit.twin_senses == [["random forest", "Random-Forests"]]
    assert list(audit.overlap.values()) == [Overlap(same_sentence=1, same_acronym=3)]
    assert not audit.order.gives_answer_away


def test_a_dictionary_that_lists_the_answer_first_is_noticed(tmp_path):
    acronyms = [f"A{number}" for number in range(40)]
    rows = [{"text": name, "acronym": name, "label": "right"} for name in acronyms]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    (tmp_path / "senses.json").write_text(json.dumps({name: ["right", "x"] for name in acronyms}))
    audit = audit_files(tmp_path / "rows.json", tmp_path / "senses.json", [])
    assert "100.0% of examples (chance: 50.0%): the dictionary's order gives" in str(audit)
