"""From a new method and new data to a table: search, add-data, `--profile all` and table."""

import csv
import io
import json
import re
import subprocess
from pathlib import Path

import pytest
from mlflow import MlflowClient
from ruamel.yaml import YAML

import adbench
from adbench.profiles import real_profiles
from adbench.running import search
from adbench.starting.new_workspace import make_workspace
from benchmark.analysis.results import Results
from benchmark.core.yaml_files import read_yaml
from stages.parameters.profile import Profile
from tests.conftest import ROOT
from tests.support.studies import corrected_p
from tests.support.workspace import LIGHT_RUNS, Workspace, trained

pytestmark = pytest.mark.xdist_group("stored")
LOGGING = (
    "        open('scored.log', 'a').writelines(f'{e.id} ' for e in examples)\n        # One finite"
)


def test_a_search_tunes_a_users_option_on_validation_alone(tmp_path):
    study = Workspace.light(tmp_path)
    study.run("adbench", "new", "probe")
    study.edit("baselines/probe.py", "        # One finite", LOGGING)
    command = ("adbench", "search", "probe", "count_weight=0,0.1,50")
    tries = json.loads(study.run(*command, "--json", "--jobs", 2, stderr=subprocess.DEVNULL))
    assert [each["options"] for each in tries] == [{"count_weight": w} for w in (0, 0.1, 50)]
    rows = (tmp_path / "work/demo/splits/validation.jsonl").read_text().splitlines()
    scored = (tmp_path / "scored.log").read_text()
    assert sorted(scored.split()) == sorted(3 * [json.loads(row)["id"] for row in rows])

    line = study.run(*command).splitlines()[-1]
    assert (tmp_path / "scored.log").read_text() == scored
    study.edit("params.yaml", "  probe: {method: probe}", line)
    study.run("adbench", "repro", "report")
    validation = json.loads((study.reports / "validation.json").read_text())
    assert validation["probe"]["f1"] == max(t["f1"] for t in tries) > min(t["f1"] for t in tries)
    report = (study.reports / "README.md").read_text()
    assert "| Tries |" in report and [
        x for x in report.splitlines() if "| probe |" in x and "| 3 |" in x
    ]
    client = MlflowClient(f"sqlite:///{tmp_path}/mlflow.db")
    experiment = client.get_experiment_by_name("adbench-demo").experiment_id
    logged = client.search_runs([experiment], "tags.`adbench.kind` = 'try'")
    assert sorted(run.data.metrics["validation_f1"] for run in logged) == sorted(
        t["f1"] for t in tries
    )

    for wrong, message in [
        ("count_wait=1", "Did you mean 'count_weight'"),
        ("count_weight", "k1="),
    ]:
        assert message in study.run("adbench", "search", "probe", wrong, fails=True)


@pytest.mark.parametrize("run", ["probe", "probe-variant"])
def test_a_try_has_the_settings_of_the_line_that_is_printed_for_it(run, tmp_path, monkeypatch):
    monkeypatch.chdir((study := Workspace.light(tmp_path)).folder)
    encoders = {"long": {"training": {"epochs": 4}}, "plain": {"training": {"dropout": 0.5}}}
    runs = {"probe": {"method": "multi_class", "encoder": "long"}}
    runs["probe-variant"] = {"variant_of": "probe"}
    study.configure(encoders=encoders, runs=runs)
    profile = Profile(Path("params.yaml"))
    monkeypatch.setattr(search.Trial, "tries", lambda _, run, entries, jobs: entries)
    ((_, change, entry),) = search.grid(profile, run, ["encoder=plain"], None)
    tried = profile.plan_of(run, entry)
    study.configure(runs=runs | YAML(typ="safe").load(search.line_for(profile, run, change)))
    assert tried == Profile(Path("params.yaml")).runs[run] != profile.runs[run]


@pytest.fixture(scope="module")
def own_data(tmp_path_factory):
    """Two data sets of the user's, of which the second is for testing only."""
    study = Workspace.light(tmp_path_factory.mktemp("own") / "study")
    files = ("--train", "data/demo/sentences.tsv", "--dictionary", "data/demo/dictionary.json")
    output = study.run("adbench", "add-data", "notes", *files, "--folds", 0)
    assert "235 examples, 14 acronyms" in output and "`adbench repro --profile notes`" in output
    params = (study.folder / "profiles/notes/params.yaml").read_text().partition("runs:")
    study.write(
        "profiles/notes/params.yaml",
        f"{params[0]}runs:\n  bm25: {{method: bm25}}\n\n{params[2].partition(2 * chr(10))[2]}",
    )
    text = (study.folder / "profiles/notes/params.yaml").read_text()
    text = text.replace("notes", "blind").replace("data/blind", "data/notes")
    study.write(
        "profiles/blind/params.yaml",
        text.replace('"train"', '"test"').replace(', "test_share": 0.2', ""),
    )
    study.run("adbench", "new", "probe", "--profile", "all")
    study.edit("baselines/probe.py", "Counter(train.labels)", "Counter([train.labels[0]])")
    study.output = study.run(
        "adbench", "repro", "--profile", "all", "--reuse", "report", fails=True
    )
    return study


def test_one_failure_stops_no_other_profile_and_says_why(own_data):
    assert "1 of 2 profiles are done" in own_data.output
    assert (
        "blind: Failed: train@probe" in own_data.output
        and "no examples to train on" in own_data.output
    )
    assert "probe" not in read_yaml(own_data.folder / "params.yaml")["runs"]
    printed = own_data.run("adbench", "table", "--format", "csv", stderr=subprocess.DEVNULL)
    f1 = {
        name: json.loads((own_data.folder / f"reports/{name}/metrics.json").read_text())
        for name in ("blind", "notes")
    }
    assert [row[:3] for row in csv.reader(io.StringIO(printed))] == [
        ["Method", "blind", "notes"],
        ["bm25", *(f"{f1[name]['bm25']['f1']:.2f}" for name in f1)],
        ["probe", "", f"{f1['notes']['probe']['f1']:.2f}"],
    ]


def test_add_data_writes_nothing_if_the_files_cannot_be_used(own_data):
    own_data.write("few.csv", "text,acronym,sense\nAn RF.,RF,rocket fuel")
    files = ("--train", "few.csv", "--dictionary", "data/demo/dictionary.json")
    assert "not in the dictionary" in own_data.run("adbench", "add-data", "few", *files, fails=True)
    assert not list(own_data.folder.glob("*/few"))
    assert "exists" in own_data.run("adbench", "add-data", "notes", *files, fails=True)


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    make_workspace(folder := tmp_path_factory.mktemp("fresh") / "study")
    return Workspace(folder)


def test_all_is_the_eight_real_data_sets(fresh, monkeypatch):
    monkeypatch.chdir(fresh.folder)
    sdu = [f"sdu22-{name}" for name in ("french", "legal", "scientific", "spanish")]
    assert real_profiles(fresh.folder) == [
        "abstracts",
        "gladis-biomedical",
        "gladis-uad",
        "laptop",
        *sdu,
    ]


def test_a_new_workspace_has_the_published_scores_and_corrects_a_table_for_itself(
    fresh, monkeypatch
):
    monkeypatch.chdir(fresh.folder)
    whole = adbench.table(against="bm25")
    results = Results.read(ROOT / "reports/laptop/results.json")
    assert whole.loc["most_frequent", "SciAD"] == results.runs["most_frequent"].metrics.f1
    assert whole.loc["most_frequent", "SciAD: significantly"] == "worse"
    assert whole.loc["ADBCMM (quoted)", "SDU-22 French"] == 80.52
    encoders = whole.loc["contextad", ["SciAD: encoder", "SDU-22 legal: encoder"]]
    assert encoders.tolist() == ["MiniLM", "BERT-tiny"]
    assert "re-split by sentence. Not comparable" in whole.loc["contextad", "SciAD: data"]
    pair = adbench.compare("bm25", "naive_bayes", "laptop")
    assert pair.corrected_p > pair.p
    two = adbench.table("sentence_combination-minilm", ["bm25"], profiles=["laptop"])
    assert two["SciAD: significantly"].fillna("").tolist() == ["", "better"]
    assert corrected_p(results, "bm25", "sentence_combination-minilm") > 0.05
    assert "this table's 1 comparisons" in two.attrs["caption"]


def test_the_latex_table_compiles(fresh, tool, tmp_path):
    table = fresh.run(
        "adbench", "table", "--against", "bm25", "--format", "latex", stderr=subprocess.DEVNULL
    )
    assert "SciAD (4,456 / 1,238): SciAD's dev.json, re-split by sentence. Not comparable" in table
    letter = re.search(r"\\textsuperscript\{(\w)\}MPNet", table)[1]
    assert re.search(rf"\nexemplar\\_ranker & .*88\.24\S*\\textsuperscript\{{{letter}\}}", table)
    assert "\nmost\\_frequent & " in table and "$\\uparrow$" in table and "Holm" in table
    document = (
        rf"\documentclass{{article}}\usepackage{{booktabs,graphicx}}\begin{{document}}{table}"
    )
    (tmp_path / "paper.tex").write_text(document + r"\end{document}")
    command = [tool("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-2000:]
    assert "Did you mean 'bm25'" in fresh.run("adbench", "table", "--runs", "bm52", fails=True)


def test_check_supplies_an_encoder_to_a_method_that_needs_one(tmp_path):
    study = Workspace.light(tmp_path)
    study.run("adbench", "new", "probe")
    study.edit(
        "baselines/probe.py", "self, count_weight", "self, encoder: Pretrained, count_weight"
    )
    study.edit(
        "baselines/probe.py",
        "from benchmark",
        "from baselines.common.options import Pretrained\nfrom benchmark",
    )
    assert "FAILED" not in study.run("adbench", "check", "probe")


@pytest.mark.parametrize(
    ("runs", "message"),
    [
        ({"a": {"variant_of": "bm52"}}, "runs.a.variant_of is 'bm52'.* Did you mean 'bm25'"),
        ({"a": {"variant_of": "b"}, "b": {"variant_of": "a"}}, "a variant of itself"),
    ],
)
def test_a_variant_needs_a_parent(runs, message, tmp_path, monkeypatch):
    Workspace.light(tmp_path, runs=LIGHT_RUNS | runs)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(adbench.BenchmarkError, match=message):
        adbench.results()


def test_a_fine_tuned_method_learns_and_enters_the_papers_figures(tmp_path):
    study = Workspace.light(tmp_path)
    study.run("adbench", "new", "mine", "--fine-tuned")
    assert "FAILED" not in study.run("adbench", "check", "mine")
    study.edit("params.yaml", "nums: [3, 6, 10]", "nums: [3, 4]")
    study.run("adbench", "repro", "sensitivity@mine")
    study.configure(scalability={"encoders": [], "runs": ["mine"]})
    assert trained(study.run("adbench", "repro", "--reuse", "report")) == {*LIGHT_RUNS}
    assert study.metrics()["mine"]["accuracy"] > study.metrics()["most_frequent"]["accuracy"] + 15
    assert Results.read(study.reports / "results.json").runs["mine"].retrained.keys() == {3, 4}
    assert "### Figure 8" in (study.reports / "README.md").read_text()
    assert all(",Mine," in (study.reports / f"table{n}.csv").read_text() for n in "35")


def test_the_manuals_fine_tuned_method_keeps_the_contract(tmp_path):
    manual, study = (ROOT / "docs/fine-tuning.md").read_text(), Workspace.light(tmp_path)
    study.write("baselines/with_prior.py", re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    assert "FAILED" not in study.run("adbench", "check", "with_prior")


def test_a_run_can_be_spared_the_padded_dictionaries_until_it_is_not(light_copy):
    def is_padded():
        light_copy.run("adbench", "repro", "--reuse", "evaluate")
        return bool(Results.read(light_copy.reports / "results.json").runs["spared"].padded)

    for padded in (False, True):
        light_copy.configure(runs=LIGHT_RUNS | {"spared": {"method": "bm25", "padded": padded}})
        assert is_padded() == padded
