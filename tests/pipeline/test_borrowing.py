"""Training on several profiles, scoring with another's model, and cross-validation."""

import json
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

import pytest

import adbench
from benchmark.core.examples import sentence_key
from benchmark.core.yaml_files import read_yaml
from stages import split
from stages.borrowing import borrowed, training_sets
from stages.check import check_parameters
from stages.parameters.profile import Profile
from tests.support.workspace import Workspace

pytestmark = pytest.mark.xdist_group("stored")
SPY = """
import json

class Spy:
    def fit(self, train, validation):
        self.senses, self.texts = set(train.labels), {e.text for e in train.examples}
        parts = (train.examples, validation.examples)
        rows = [[[e.acronym, e.text, *e.candidates] for e in part] for part in parts]
        print(json.dumps(rows), file=open("work/fits.log", "a"))

    def score(self, examples):
        fit = lambda sense, text: (sense in self.senses) - 9 * (text in self.texts)
        return [[fit(sense, e.text) for sense in e.candidates] for e in examples]
"""


def rows_of(acronyms, name):
    return [
        {
            "text": f"{acronym} {name} sentence {n}",
            "acronym": acronym,
            "label": f"{acronym} {n % 2}",
        }
        for acronym in acronyms.split()
        for n in range(6)
    ]


def add(study, name, train, test, runs, **more):
    """A profile in which each acronym has its own dictionary's third sense."""
    files = {"train": train, "validation": rows_of(f"V{name}", name), "test": test}
    acronyms = {row["acronym"] for rows in files.values() for row in rows}
    files["dictionary"] = {x: [f"{x} 0", f"{x} 1", f"{x} of {name}"] for x in sorted(acronyms)}
    for role, content in files.items():
        study.write(f"data/{name}/{role}.json", json.dumps(content))
    params = read_yaml(study.folder / "params.yaml") | {
        "profile": name,
        "root": "../..",
        "params": f"profiles/{name}/params.yaml",
        "private": False,
        "report": {"title": name, "data": name},
        "data": {"folder": f"data/{name}", **{role: f"{role}.json" for role in files}},
        "split": {"seed": 1},
        "padding": {"folder": f"data/{name}", "glossaries": [], "nums": [], "seed": 1},
        "runs": runs,
    }
    study.write(f"profiles/{name}/params.yaml", json.dumps(params | more))


def fits(study):
    return list(map(json.loads, (study.folder / "work/fits.log").read_text().splitlines()))


@pytest.fixture(scope="module")
def joint(tmp_path_factory):
    """`one` trains on both sets, and `two` scores with that model. Each has the other's secrets."""
    study = Workspace.light(tmp_path_factory.mktemp("joint") / "study")
    study.write("baselines/spy.py", SPY)
    copied = {"text": "T1 one Sentence  0", "acronym": "one", "label": "one 0"}
    runs = {"spy": {"method": "spy", "also_train_on": ["two"]}}
    add(study, "one", rows_of("A T2 Vtwo", "one"), rows_of("T1", "one"), runs)
    train = [*rows_of("B T1 Vone", "two"), copied]
    add(study, "two", train, rows_of("T2 B", "tested"), {"spy": {"trained_in": "one"}})
    study.run("adbench", "repro", "--profile", "two", "report")
    study.run("adbench", "repro", "--profile", "one", "report")
    return study


def test_one_model_learns_from_both_sets_and_from_nothing_that_either_holds_out(joint):
    ((train, _),) = fits(joint)
    assert Counter((acronym, *sorted(senses)[2:]) for acronym, _, *senses in train) == {
        ("A", "A of one"): 6,
        ("B", "B of two"): 6,
    }


def test_the_reports_say_what_it_learnt_from_and_how_it_transfers(joint):
    assert "It learnt from one and two." in (joint.folder / "reports/two/README.md").read_text()
    front = (joint.folder / "reports/README.md").read_text().partition("### Transfer")[2]
    f1 = [
        json.loads((joint.folder / f"reports/{x}/metrics.json").read_text()) for x in ("one", "two")
    ]
    assert f"| spy | {f1[0]['spy']['f1']:.2f} | {f1[1]['spy']['f1']:.2f} |" in front
    assert "Trained on one and two" in front and "2 of the 4 test senses of two" in front


@pytest.mark.parametrize(
    ("file", "old", "new", "stale"),
    [
        ("data/two/train.json", "B two sentence 0", "B two words", "one"),
        ("data/one/train.json", "A one sentence 0", "A one words", "two"),
        ("profiles/one/params.yaml", '["two"]', "[]", "two"),
        ("baselines/spy.py", "9 *", "8 *", "two"),
        (
            "profiles/one/params.yaml",
            '"also_train_on"',
            '"train_share": 0.5, "also_train_on"',
            "two",
        ),
    ],
)
def test_an_edit_in_one_profile_makes_the_others_score_stale(
    file, old, new, stale, joint, tmp_path
):
    (study := joint.copy(tmp_path / "copy")).edit(file, old, new)
    assert "changed since" in study.run("adbench", "report", "--profile", stale, fails=True)


@pytest.mark.parametrize("acronym", ["A", "Vone"])
def test_a_model_that_has_learnt_a_test_sentence_is_refused(acronym, joint, tmp_path):
    study = joint.copy(tmp_path / "copy")
    add(
        study,
        "three",
        rows_of("C", "three"),
        rows_of(acronym, "one"),
        {"spy": {"trained_in": "one"}},
    )
    output = study.run("adbench", "repro", "--profile", "three", "train", fails=True)
    assert "in one on 6 sentences that three scores" in output


def test_a_refusal_comes_before_the_model_is_trained(joint, tmp_path):
    (study := joint.copy(tmp_path / "copy")).edit("baselines/spy.py", "9 *", "8 *")
    add(study, "three", rows_of("C", "three"), rows_of("A", "one"), {"spy": {"trained_in": "one"}})
    output = study.run("adbench", "repro", "--profile", "three", "train", fails=True)
    assert "that three scores" in output and fits(study) == fits(joint)


@pytest.mark.parametrize(("acronym", "is_refused"), [("Vone", False), ("A", True)])
def test_a_validation_sentence_may_have_been_validated_on_but_not_learnt(
    acronym, is_refused, joint, tmp_path, monkeypatch
):
    monkeypatch.chdir((study := joint.copy(tmp_path / "copy")).folder)
    runs, validation = {"spy": {"trained_in": "one"}}, rows_of(acronym, "one")
    add(study, "three", rows_of(acronym, "three"), rows_of("C", "three"), runs)
    study.write("data/three/validation.json", json.dumps(validation))
    split.main(profile := Profile(Path("profiles/three/params.yaml")))
    with pytest.raises(adbench.BenchmarkError, match="on 6 sent") if is_refused else nullcontext():
        found = borrowed(profile, "spy", training_sets(profile, "spy", profile.runs["spy"]))
        assert found.trained_in == "one"


def test_a_variant_learns_from_its_parents_examples(joint, tmp_path, monkeypatch):
    monkeypatch.chdir((study := joint.copy(tmp_path / "copy")).folder)
    study.edit("profiles/one/params.yaml", '{"spy": ', '{"again": {"variant_of": "spy"}, "spy": ')
    profile = Profile(Path("profiles/one/params.yaml"))
    variant, parent = (training_sets(profile, run, plan) for run, plan in profile.runs.items())
    assert variant == parent and list(map(len, parent.values())) == [6, 6]


@pytest.mark.parametrize(
    ("run", "more", "message"),
    [
        ({"trained_in": "on"}, {}, "'on' is no other profile. Did you mean 'one'"),
        ({"trained_in": "two"}, {}, "trains no run of that name"),
        ({"trained_in": "one", "method": "bm25"}, {}, "sets its `method`"),
        ({"method": "bm25", "also_train_on": ["nowhere"]}, {}, "'nowhere' is no other profile"),
        ({"method": "bm25", "also_train_on": ["secret"]}, {}, "private data of secret"),
        ({"trained_in": "one"}, {"scalability": {"encoders": [], "runs": ["spy"]}}, "trained and"),
    ],
)
def test_what_cannot_be_borrowed(run, more, message, joint, tmp_path, monkeypatch):
    monkeypatch.chdir((study := joint.copy(tmp_path / "copy")).folder)
    rows = rows_of("C", "three")
    add(study, "secret", rows, rows, {"spy": {"method": "spy"}}, private=True)
    add(study, "three", rows, rows, {"spy": run}, **more)
    with pytest.raises(adbench.BenchmarkError, match=message):
        check_parameters(Profile(Path("profiles/three/params.yaml")))


def test_a_test_set_alone_takes_a_fusions_weight_from_where_it_was_trained(light_copy):
    study, fusion = (
        light_copy,
        {"sentence_weights": [0.3], "runs": {"both": ["bm25", "most_frequent"]}},
    )
    study.configure(fusion=fusion)
    runs = {run: {"trained_in": "demo"} for run in fusion["runs"]["both"]}
    data = {"folder": "data/far", "test": "test.json", "dictionary": "dictionary.json"}
    add(
        study,
        "far",
        [],
        rows_of("RF", "far"),
        runs,
        data=data,
        fusion=fusion | {"sentence_weights": [1]},
    )
    assert "'train@" not in study.run("adbench", "repro", "--profile", "far", "report")
    (choice,) = json.loads((study.folder / "reports/far/fusion.json").read_text())["choices"]
    assert choice["sentence_weight"] == 0.3
    study.configure(fusion=fusion | {"sentence_weights": [0.6]})
    study.run("adbench", "repro", "--profile", "far", "fuse")
    assert '"sentence_weight":0.6' in (study.folder / "reports/far/fusion.json").read_text()
    study.edit("profiles/far/params.yaml", '["bm25", "most_frequent"]', '["most_frequent", "bm25"]')
    assert "chosen on validation" in study.run("adbench", "report", "--profile", "far", fails=True)


def test_under_2000_rows_each_is_tested_once_by_a_model_that_has_not_seen_it(tmp_path):
    study = Workspace.light(tmp_path)
    rows = rows_of("A B C D E", "mine")
    study.write("rows.json", json.dumps([*rows, *rows[:7]]))
    study.run("adbench", "add-data", "few", "--train", "rows.json")
    study.write("baselines/spy.py", SPY)
    study.edit("profiles/few/params.yaml", "  bm25: {method: bm25}", "  spy: {method: spy}")
    for method in ("word_overlap", "naive_bayes", "tfidf_svm"):
        study.edit("profiles/few/params.yaml", f"  {method}: {{method: {method}}}\n", "")
    study.run("adbench", "repro", "--profile", "few", "report")

    stored = json.loads((tmp_path / "reports/few/runs/train/spy/scores.json").read_text())["sets"]
    assert [len(part["scores"]) for part in stored] == [37, 37]
    assert all(score >= 0 for part in stored for row in part["scores"].values() for score in row)
    validated = Counter(sentence_key(row[1]) for _, part in fits(study) for row in part)
    assert len(fits(study)) == 10 and validated.total() == 37 and len(validated) == 30
    report = (tmp_path / "reports/few/README.md").read_text()
    assert (
        "37 examples, cross-validated in 10 folds" in report and "repeat a training" not in report
    )
    command = ("adbench", "search", "most_frequent", "train_share=1", "--profile", "few")
    validation = json.loads((tmp_path / "reports/few/validation.json").read_text())
    assert f"F1 {validation['most_frequent']['f1']:.2f}" in study.run(*command)


@pytest.mark.parametrize(
    ("copies", "flags", "expected"),
    [
        (1, [], {"folds": 5, "keep_together": "document"}),
        (1, ["--folds", 0], {"test_share": 0.2, "keep_together": "document"}),
        (70, ["--pretrained"], {"test_share": 0.2, "keep_together": "document"}),
    ],
)
def test_how_add_data_splits(copies, flags, expected, tmp_path, monkeypatch):
    monkeypatch.chdir((study := Workspace.light(tmp_path)).folder)
    rows = [row | {"document": row["acronym"]} for row in rows_of("A B C D E", "mine")]
    study.write("rows.json", json.dumps(rows * copies))
    study.run("adbench", "add-data", "mine", "--train", "rows.json", *flags)
    profile = Profile(Path("profiles/mine/params.yaml"))
    assert profile.params.split.model_dump(exclude_defaults=True) == {"seed": 13, **expected}
    assert ("language_ranker" in profile.runs) == ("--pretrained" in flags)
