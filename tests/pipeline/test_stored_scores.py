"""No command shows a stale score as current, whatever happened to the workspace before."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest

from adbench.running.estimate import Estimator
from adbench.starting.new_workspace import copy_pipeline
from baselines.common.neural.siamese import Siamese
from benchmark.core.files import write_text
from stages.parameters.profile import Profile
from tests.conftest import ROOT
from tests.support.models import TINY
from tests.support.workspace import LIGHT_RUNS, Workspace, stages_run, trained

pytestmark = pytest.mark.xdist_group("stored")
METHOD = """
import zlib
from importlib import import_module
from pathlib import Path
from baselines._helper import SALT

class Mine:
    'prompt0'
    input_files = ["words.txt"]

    def __init__(self, option: int = 0, glossary: str = "glossary.txt"):
        self.option, self.glossary = option, glossary

    def fit(self, train, validation):
        if Path("fail").exists():
            raise ValueError("told to")
        texts = [Path(name).read_text() for name in ("words.txt", self.glossary)]
        texts += [file.read_text() for file in Path("lists").glob("*/*.txt")]
        computed = import_module("baselines._" + "late").LATE
        self.made_of = f"code0 {SALT} {self.option} {self.__doc__} {computed} {texts}"

    def score(self, examples):
        return [
            [zlib.crc32(f"{self.made_of} {e.id} {s} {len(e.candidates)}".encode()) % 1000
             for s in e.candidates]
            for e in examples
        ]
"""
RUNS = {"bm25": {"method": "bm25"}, "mine": {"method": "mine", "option": 0}}
REUSE = ("adbench", "repro", "--reuse")
# All that the method is made from: a file, and the word in it that ends with 0 or 1.
INPUTS = [
    ("baselines/mine.py", "code"),
    ("baselines/mine.py", "prompt"),
    ("baselines/_helper.py", "salt"),
    ("baselines/_late.py", "late"),
    ("words.txt", "words"),
    ("glossary.txt", "glossary"),
    ("elsewhere/stop.txt", "linked"),
    ("params.yaml", "option: "),
]


@pytest.fixture(scope="module")
def committed(tmp_path_factory):
    workspace = Workspace.light(tmp_path_factory.mktemp("stored") / "study", runs=RUNS)
    workspace.write("baselines/mine.py", METHOD)
    workspace.write("baselines/_helper.py", "SALT = 'salt0'")
    workspace.write("words.txt", "words0")
    workspace.write("baselines/_late.py", "LATE = 'late0'")
    workspace.write("glossary.txt", "glossary0")
    workspace.write("elsewhere/stop.txt", "linked0")
    (workspace.folder / "lists").mkdir()
    (workspace.folder / "lists/link").symlink_to("../elsewhere")
    workspace.write(".git/info/exclude", "fail")
    workspace.run("adbench", "repro", "report")
    workspace.commit()
    return workspace


@pytest.fixture
def study(committed, tmp_path):
    return committed.copy(tmp_path / "copy")


def shown(workspace):
    """Each run's test F1, as a program would ask for it."""
    workspace.write(
        "work/ask.py",
        "import adbench\n"
        "rows = adbench.results().query(\"split == 'test' and slice == 'All' and metric == "
        "'f1'\")\nprint(rows.to_json(orient='values'))",
    )
    rows = json.loads(workspace.run("work.ask").splitlines()[-1])
    return {(run, num): value for _, run, _, _, _, num, _, _, value, *_ in rows}


def test_a_failed_retraining_is_listed_without_a_score_and_retrained_once_mended(committed, study):
    study.edit("baselines/mine.py", "code0", "code1")
    study.write("fail", "")
    output = study.run(*REUSE, "report", fails=True)
    plan = (
        r"Reusing 1 runs: bm25\.\nTo run: train@mine: changed .*: baselines/mine.py\. It took \d+ s"
    )
    assert re.search(plan, output) and "mine" not in study.metrics()
    assert "Missing: train@mine (failed)" in (study.reports / "README.md").read_text()
    (study.folder / "fail").unlink()
    assert trained(study.run(*REUSE, "evaluate")) == {"mine"}
    assert study.metrics()["mine"] != committed.metrics()["mine"]


@pytest.mark.parametrize(("file", "word"), INPUTS, ids=[word for _, word in INPUTS])
def test_an_edit_to_anything_that_a_run_read_makes_its_score_and_its_model_stale(file, word, study):
    study.edit(file, f"{word}0", f"{word}1")
    assert {run for run, _ in shown(study)} == {"bm25"}
    output = study.run("adbench", "predict", "--model", "mine", "An RF.", fails=True)
    assert "The saved model of mine is not current (changed since" in output
    assert trained(study.run("dvc", "repro", "train")) == {"mine"}


@pytest.mark.parametrize("path", ["work/demo/models/mine", "data/../work/demo/models/mine", "link"])
def test_a_stale_model_is_refused_by_any_path(path, study):
    file, word = INPUTS[0]
    study.edit(file, f"{word}0", f"{word}1")
    (study.folder / "link").symlink_to("work/demo/models/mine")
    models = study.folder / "work/demo/models"
    models.symlink_to(models.rename(study.folder.with_name("another disk")))
    output = study.run("adbench", "predict", "--model", path, "An RF.", fails=True)
    assert "The saved model of mine is not current" in output


def test_an_option_may_name_a_file_that_the_run_writes(study):
    study.edit("baselines/mine.py", "option: int = 0,", "option: int = 0, log: str = './my.log',")
    study.edit(
        "baselines/mine.py",
        "        texts = [",
        "        open('my.log', 'a').write('.')\n        texts = [",
    )
    for change in ("code1", "code0"):
        study.edit(
            "baselines/mine.py",
            re.search(r"code\d", (study.folder / "baselines/mine.py").read_text())[0],
            change,
        )
        assert trained(study.run(*REUSE, "train")) == {"mine"} and ("mine", 0) in shown(study)


def test_a_module_that_was_loaded_before_the_run_counts(study):
    study.write("my_helper.py", "")
    study.edit(
        "baselines/mine.py", "import zlib", "import zlib, my_helper\nimport benchmark.data.senses"
    )
    study.run("adbench", "search", "mine", "option=1")
    (tried,) = study.reports.glob("runs/search/mine/*.json")
    files = json.loads(tried.read_text())["tries"][0]["recipe"]["files"]
    assert {"my_helper.py", "benchmark/data/senses.py"} <= files.keys()


def test_a_new_file_in_a_folder_that_a_run_listed_makes_it_stale(study):
    study.write("elsewhere/more.txt", "more")
    assert {run for run, _ in shown(study)} == {"bm25"}


def test_an_option_that_is_newer_than_a_score_and_at_its_default_changes_nothing(study):
    record = study.record("bm25")
    del record["recipe"]["options"]["b"]
    record["recipe"]["asked"] = "by an earlier version"
    study.write("reports/demo/runs/train/bm25/run.json", json.dumps(record))
    assert ("bm25", 0) in shown(study)
    study.edit("params.yaml", "method: bm25", "method: bm25\n    b: 0.1")
    assert ("bm25", 0) not in shown(study)


def test_a_hub_model_without_a_revision_is_stale_once_it_has_moved(study, tmp_path):
    model = tmp_path / "hub/models--someone--model"
    for commit in "ab":
        write_text(model / "snapshots" / (40 * commit) / "config.json", "{}")
    write_text(model / "refs/main", 40 * "a")
    study.variables = {"HF_HUB_CACHE": str(model.parent), "HF_HUB_OFFLINE": "1"}
    study.edit("baselines/mine.py", "self, option", "self, encoder: Pretrained, option")
    study.edit(
        "baselines/mine.py", "import zlib", "import zlib\nfrom baselines.common.options import *"
    )
    study.configure(runs={"mine": {"method": "mine", "encoder": {"model": "someone/model"}}})
    study.run(*REUSE, "train", cold=True)
    command = ("adbench", "export", "mine", "-o", "out.json")
    study.run(*command, cold=True)
    write_text(model / "refs/main", 40 * "b")
    assert "trained: someone/model" in study.run(*command, cold=True, fails=True)


def test_an_altered_results_file_is_not_shown(committed, study):
    History(study, None).alter()
    assert shown(study) == shown(committed.copy(study.folder.with_name("unaltered")))
    table = study.run("adbench", "table", "--profile", "demo", "--format", "csv")
    assert f"{committed.metrics()['bm25']['f1']:.2f}" in table and "99.0" not in table


def test_an_edit_to_the_analysis_that_changes_no_number_changes_no_committed_file(tmp_path):
    copy_pipeline(ROOT, tmp_path, "reports/gladis-uad")
    (checkout := Workspace(tmp_path)).run("adbench", "report", "--profile", "gladis-uad")
    checkout.edit(
        "benchmark/analysis/evaluation.py", "\ndef evaluate", "\nUNUSED = 1\ndef evaluate"
    )
    checkout.commit()
    checkout.run("adbench", "report", "--profile", "gladis-uad")
    assert not checkout.git("status", "--porcelain")


@pytest.mark.parametrize(
    "reading",
    [
        "open('work/demo/splits/test.jsonl')",
        "Path('data/demo/sentences.tsv').read_text()",
        "Path('original.tsv').read_text()",
        "Path('reports/demo/../demo/answer_key.json').read_bytes()",
    ],
)
def test_a_run_that_opens_the_test_labels_fails_even_if_it_catches_the_error(reading, study):
    caught = f"        try: {reading}\n        except Exception: pass\n        return ["
    study.edit("baselines/mine.py", "        return [", caught)
    study.write("original.tsv", (study.folder / "data/demo/sentences.tsv").read_text())
    name = Path(reading.split("'")[1]).name
    output = study.run(*REUSE, "evaluate", fails=True)
    assert f"{name}, which holds the test labels" in output and "mine" not in study.metrics()


def test_in_a_fresh_clone_an_edit_to_a_method_counts(committed, tmp_path):
    clone = committed.clone(tmp_path / "clone")
    assert "Nothing to train." in clone.run(*REUSE, "train")
    clone.own_copy("bm25")
    clone.edit("baselines/bm25.py", "class ", "# A comment is no edit.\nclass ")
    clone.edit("baselines/mine.py", "code0", "code1")
    assert trained(clone.run(*REUSE, "train")) == {"mine"}


@pytest.mark.parametrize(
    ("file", "stale"),
    [
        ("baselines/bm25.py", {"bm25"}),
        ("baselines/common/words.py", {"bm25"}),
        ("baselines/common/neural/siamese.py", {"sentence_combination-tiny"}),
        ("benchmark/report/drawing.py", set()),
    ],
)
def test_in_a_fresh_checkout_an_edit_to_the_library_counts(file, stale, tmp_path):
    """With the laptop profile's published scores."""
    runs = ("bm25", "most_frequent", "sentence_combination-tiny")
    scores = [f"reports/laptop/runs/{kind}/{r}" for kind in ("train", "sensitivity") for r in runs]
    copy_pipeline(ROOT, tmp_path, "reports/laptop/answer_key.json", *scores)
    (tmp_path / file).write_text((tmp_path / file).read_text() + "EDITED = True\n")
    (checkout := Workspace(tmp_path)).write(
        "ask.py",
        "import adbench.profiles\n"
        "from adbench.running.plan import Inventory, reusable_stages\n"
        "print(*reusable_stages(Inventory(adbench.profiles.profile_named('laptop'))))",
    )
    assert set(re.findall(r"train@(\S+)", checkout.run("ask"))) == set(runs) - stale


def test_a_branchs_scores_are_not_written_over_the_committed_ones(committed, study):
    study.git("switch", "--quiet", "--create", "other")
    study.edit("baselines/mine.py", "code0", "code1")
    study.run(*REUSE, "sensitivity")
    study.commit()
    study.git("switch", "--quiet", "main")
    study.run("adbench", "report")
    assert study.scores() == committed.scores() and not study.git("status", "--porcelain")


def test_a_refused_predictions_file_is_listed_as_failed(study):
    study.run("adbench", "export", "bm25", "-o", "theirs.json")
    study.configure(predictions={"theirs": {"file": "theirs.json"}})
    study.run(*REUSE, "evaluate")
    assert "theirs" in study.metrics()
    (study.folder / "theirs.json").rename(study.folder / "renamed.json")
    assert ("theirs", 0) in shown(study)  # The file may not be in git.
    study.edit("params.yaml", "theirs.json", "other.json")
    assert ("theirs", 0) not in shown(study)
    study.edit("params.yaml", "other.json", "theirs.json")
    study.write("theirs.json", "[{")
    study.run(*REUSE, "report", fails=True)
    assert "theirs" not in study.metrics()
    assert "predictions@theirs (failed)" in (study.reports / "README.md").read_text()


def test_an_added_num_is_scored_again_unless_candidates_are_scored_independently(study):
    study.configure(runs=RUNS | {"counts": {"method": "tfidf_svm"}})
    study.run(*REUSE, "sensitivity")
    study.edit("params.yaml", "[3, 6, 10]", "[3, 5, 6, 10]")
    ran = stages_run(study.run(*REUSE, "sensitivity"))
    assert "sensitivity@mine" in ran and "sensitivity@counts" not in ran
    sets = json.loads(study.scores()["runs/sensitivity/mine"])["sets"]
    assert {part["num"] for part in sets} == {3, 5, 6, 10}


@pytest.mark.parametrize("entry", [{"method": "mine", "option": 1}, {"method": "word_overlap"}])
def test_compare_and_export_refuse_a_changed_run_by_its_name(entry, study):
    study.configure(runs=RUNS | {"mine": entry})
    for command in (["compare", "bm25", "mine"], ["export", "mine", "-o", "out.json"]):
        assert "mine has no current scores (changed" in study.run("adbench", *command, fails=True)
    study.run("adbench", "export", "bm25", "-o", "out.json")


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("params.yaml", "{seed: 13, test_share", "{seed: 14, test_share"),
        ("data/demo/sentences.tsv", " the ", " a "),
    ],
)
def test_changed_data_makes_every_score_stale_before_any_stage_runs(file, old, new, study):
    study.edit(file, old, new)
    assert "holds scores for other data" in study.run("adbench", "report", fails=True)
    study.run("adbench", "compare", fails=None)
    page = (study.folder / "reports/README.md").read_text()
    assert "holds scores for other data" in page and "bm25 |" not in page


def test_scores_that_are_not_those_of_their_record_do_not_count(study):
    study.write(
        "reports/demo/runs/train/mine/scores.json", study.scores()["runs/train/bm25"].decode()
    )
    assert "holds other scores than" in study.run("adbench", "compare", "bm25", "mine", fails=True)
    assert not trained(study.run(*REUSE, "train"))  # The whole result is still under work/.
    study.run("adbench", "compare", "bm25", "mine")


def test_an_override_under_a_yaml_anchor_is_refused_with_the_reason(study):
    study.git("config", "user.name", "test")
    study.git("config", "user.email", "test@example.invalid")
    study.edit("params.yaml", "encoders:\n  tiny", "encoders:\n  words: &words {k1: 2.0}\n  tiny")
    study.edit("params.yaml", "method: bm25", "<<: *words\n    method: bm25")
    change = ("-S", "encoders.words.k1=0.5")
    output = study.run("dvc", "exp", "run", "check", *change, fails=True, cold=True)
    assert "does not reach the runs that share encoders.words through a YAML anchor" in output


def test_an_override_of_an_encoder_reaches_the_runs_that_name_it(study):
    study.git("config", "user.name", "test")
    study.git("config", "user.email", "test@example.invalid")
    study.configure(
        encoders={"words": {"k1": 2.0}}, runs={"bm25": {"method": "bm25", "encoder": "words"}}
    )
    study.commit()
    study.run(
        "dvc", "exp", "run", "publish", "--temp", "--name", "low", "-S", "encoders.words.k1=0.5"
    )
    study.run("dvc", "exp", "apply", "low")
    assert study.record("bm25")["options"]["k1"] == 0.5


def test_two_branches_that_each_add_a_method_conflict_in_summaries_alone(study):
    for name in ("first", "second"):
        study.git("switch", "--quiet", "--create", name, "main")
        study.run("adbench", "new", name)
        study.run(*REUSE, "report")
        study.commit()
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, "merge", "first"], cwd=study.folder, check=False)
    conflicts = study.git("diff", "--name-only", "--diff-filter=U").split()
    assert conflicts and all(re.match(r"dvc.lock|reports/(?!.*runs/)", name) for name in conflicts)
    study.run("adbench", "report")
    study.commit()
    assert study.metrics().keys() == {"first", "second", *RUNS}
    assert not trained(study.run(*REUSE, "train"))


def test_a_variant_that_only_scores_otherwise_takes_its_parents_model(study):
    tower = {"method": "sentence_combination", "encoder": TINY, "training": {"epochs": 0.2}}
    other = {"variant_of": "tower", "scored_pairs": "interpretation"}
    study.configure(runs=LIGHT_RUNS | {"tower": tower, "other": other})
    output = study.run(*REUSE, "train@tower", "train@other")
    assert "other is scored with the model of tower." in output
    parent, variant = (study.record(run)["fits"][0] for run in ("tower", "other"))
    assert parent["details"] == variant["details"]
    assert parent["cost"]["train_seconds"] == variant["cost"]["train_seconds"]
    assert study.scores()["runs/train/tower"] != study.scores()["runs/train/other"]


SIGNED = """
from pathlib import Path
SIGN = float(Path("sign.txt").read_text())

class Signed:
    scoring_options = ("weight",)

    def __init__(self, weight: float = 1, unused: int = 0):
        self.weight = weight

    def fit(self, train, validation):
        self.labels = list(train.labels)

    def score(self, examples):
        score = lambda sense: SIGN * self.weight * self.labels.count(sense)
        return [list(map(score, example.candidates)) for example in examples]
"""
RESUMED = """
from pathlib import Path

class Resumed:
    def __init__(self, checkpoints):
        self.file = checkpoints and checkpoints / "step.txt"

    def fit(self, train, validation):
        if not self.file.exists():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_text(Path("words.txt").read_text())
            raise ValueError("interrupted")

    def score(self, examples):
        return [[len(sense) for sense in example.candidates] for example in examples]
"""


@pytest.mark.parametrize("is_plain", [True, False])
def test_a_variant_scores_by_its_own_option_with_or_without_its_parents_model(is_plain, study):
    derived = SIGNED.replace("self.weight = weight", "self.pair = (weight, 0)")
    derived = derived.replace("self.weight", "self.pair[0]")
    study.write("baselines/signed.py", SIGNED if is_plain else derived)
    study.write("sign.txt", "1")
    runs = {"parent": {"method": "signed"}, "alone": {"method": "signed", "weight": -1}}
    study.configure(runs=runs | {"variant": {"variant_of": "parent", "weight": -1}})
    output = study.run(*REUSE, "train@parent", "train@variant")
    assert ("with the model of parent" in output) == is_plain
    study.run(*REUSE, "train@alone")
    parent, variant, alone = (
        study.scores()[f"runs/train/{x}"] for x in ("parent", "variant", "alone")
    )
    assert variant == alone != parent


def test_a_file_read_on_import_counts_for_retrainings_and_tries(study):
    study.write("baselines/signed.py", SIGNED)
    retrained = {"encoders": [], "runs": ["signed"]}
    study.configure(runs={"signed": {"method": "signed"}}, scalability=retrained)
    found = []
    for sign in ("1", "-1"):
        study.write("sign.txt", sign)
        study.run(*REUSE, "sensitivity")
        command = ("adbench", "search", "signed", "unused=1,2", "--json")
        tries = json.loads(study.run(*command, stderr=subprocess.DEVNULL))
        scores = [x for name, x in study.scores().items() if "scalability/signed" in name]
        found.append([*scores, *(each["f1"] for each in tries)])
    assert len(found[0]) > 2 and all(before != after for before, after in zip(*found, strict=True))


def test_a_resumed_training_keeps_what_it_read_before_the_interruption(study):
    study.write("baselines/resumed.py", RESUMED)
    study.configure(runs=RUNS | {"resumed": {"method": "resumed"}})
    assert "interrupted" in study.run(*REUSE, "train", fails=True)
    study.run(*REUSE, "train")
    assert "words.txt" in study.record("resumed")["recipe"]["files"]


def test_a_split_setting_that_changes_no_split_trains_nothing(committed, study):
    study.edit("params.yaml", "test_share: 0.25", "test_share: 0.251")
    assert not trained(study.run(*REUSE, "evaluate")) and study.metrics() == committed.metrics()


def test_the_estimate_counts_no_training_for_such_a_variant(study, monkeypatch):
    """The constructor derives a value from `scored_by`, so that variant has to be trained."""
    monkeypatch.setattr(Siamese, "scoring_options", ("scored_pairs", "scored_by"))
    runs = {
        "tower": {"method": "sentence_combination", "encoder": TINY, "head": "softmax"},
        "scored": {"variant_of": "tower", "scored_pairs": "interpretation"},
        "trained": {"variant_of": "tower", "margin": 0.3},
        "derived": {"variant_of": "tower", "scored_by": "cosine"},
    }
    study.configure(runs=runs)
    monkeypatch.chdir(study.folder)
    profile = Profile(Path("params.yaml"))
    with_parent, alone = (Estimator(profile, stale) for stale in (["train@tower"], []))
    assert list(filter(with_parent.takes_parents_model, runs)) == ["scored"]
    assert not alone.takes_parents_model("scored")


class History:
    """A workspace that random things happen to. Each input has two values."""

    def __init__(self, workspace, scratch):
        self.workspace, self.scratch, self.steps = workspace, scratch, 0

    def state(self):
        folder = self.workspace.folder
        return tuple(re.search(rf"{word}\d", (folder / f).read_text())[0] for f, word in INPUTS)

    def edit(self, file, start):
        value = int(f"{start}1" in self.state())
        self.workspace.edit(file, f"{start}{value}", f"{start}{1 - value}")

    def rerun(self, *command):
        self.workspace.run(*command, fails=None)

    def fail(self):
        self.workspace.write("fail", "")
        self.rerun(*REUSE, "sensitivity")
        (self.workspace.folder / "fail").unlink()

    def alter(self):
        file = self.workspace.reports / "results.json"
        file.write_text(re.sub(r'"f1": ?[\d.]+', '"f1": 99.0', file.read_text()))

    def commit(self):
        self.workspace.write("note", str(self.steps))
        self.workspace.commit()

    def clone(self):
        self.commit()
        self.workspace = self.workspace.clone(self.scratch / f"clone{self.steps}")

    def switch(self):
        """To a new branch from the commit before, which leaves `work/` as it is."""
        self.commit()
        self.workspace.git("switch", "--quiet", "--create", f"branch{self.steps}", "HEAD~")

    def happen(self, chance):
        self.steps += 1
        events = {
            "edit": lambda: self.edit(*chance.choice(INPUTS)),
            "reuse": lambda: self.rerun(*REUSE, "sensitivity"),
            "dvc": lambda: self.rerun("dvc", "repro", chance.choice(["train@mine", "publish"])),
            "publish": lambda: self.rerun("adbench.stage", "publish", "params.yaml"),
            "fail": self.fail,
            "alter": self.alter,
            "clone": self.clone,
            "switch": self.switch,
        }
        (name,) = chance.choices(list(events), [6, 4, 2, 2, 2, 1, 1, 2])
        events[name]()
        return name


@pytest.fixture(scope="module")
def from_scratch(committed, tmp_path_factory):
    """What a workspace's method scores if it is trained now, with nothing stored."""
    known = {}

    def scores(history):
        if (state := history.state()) not in known:
            fresh = committed.copy(tmp_path_factory.mktemp("scratch") / "study")
            for name, _ in INPUTS:
                fresh.write(name, (history.workspace.folder / name).read_text())
            subprocess.run(
                ["rm", "-r", "work/demo/seeds", "work/demo/runs"], cwd=fresh.folder, check=True
            )
            for stage in (["check"], ["train", "mine"], ["sensitivity", "mine"], ["publish"]):
                fresh.run("adbench.stage", stage[0], "params.yaml", *stage[1:])
            known[state] = shown(fresh)
        return known[state]

    return scores


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_after_any_history_a_score_that_is_shown_is_that_from_scratch(seed, study, from_scratch):
    history, chance, log = History(study, study.folder.parent), random.Random(seed), []
    for _ in range(14):
        event = history.happen(chance)
        found = shown(history.workspace)
        log.append((event, is_shown := ("mine", 0) in found))
        assert not is_shown or found.items() <= from_scratch(history).items(), log
        assert is_shown or event != "reuse", log
    assert len({is_shown for _, is_shown in log}) == 2
