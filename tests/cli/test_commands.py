"""The commands that need no finished pipeline."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from adbench.running.processes import share_out
from adbench.starting import new_workspace
from benchmark.core.files import write_json
from benchmark.core.yaml_files import read_yaml
from tests.conftest import ROOT
from tests.support.commands import printed
from tests.support.workspace import Workspace

MODEL = ROOT / "tests/fixtures/version1/models/most_frequent"


@pytest.fixture
def anywhere(tmp_path):
    return Workspace(tmp_path)


@pytest.mark.parametrize("keys", [("id", "expansion", "prediction"), ("ID", "label", "label")])
def test_score_reads_both_shared_tasks_files_and_joins_them_by_id(keys, anywhere):
    name, gold, predicted = keys
    write_json(anywhere.folder / "g.json", [{name: n, gold: s} for n, s in enumerate("aaab")])
    answers = [{name: str(n), predicted: "a"} for n in (3, 2, 1, 0)]
    write_json(anywhere.folder / "p.json", answers)
    command = ("adbench", "score", "--gold", "g.json", "--predictions", "p.json", "--json")
    expected = {"precision": 87.5, "recall": 50, "f1": 63.636364, "accuracy": 75}
    said, printed = anywhere.run(*command).splitlines()
    assert json.loads(printed) == expected and said.startswith(f"Scoring {predicted!r} of p.json")
    write_json(anywhere.folder / "p.json", [each | {predicted: "A"} for each in answers])
    assert "4 of 4 answers match no gold sense" in anywhere.run(*command)
    write_json(anywhere.folder / "p.json", answers[1:])
    assert "no prediction for 1 of 4 examples, such as the id '3'" in anywhere.run(
        *command, fails=True
    )


@pytest.mark.parametrize(
    "command",
    [
        "add-data ward --train a.csv --train b.csv",
        "score --gold=a.csv --predictions p.csv --gold b.csv",
        "export bm25 -o a.json --output b.json",
        "repro --profile a --profile b",
    ],
)
def test_an_option_that_is_given_twice_is_refused(command):
    assert "is given more than once" in printed(*command.split())


@pytest.mark.parametrize("first", ["os", "huggingface_hub.constants"])
@pytest.mark.parametrize(
    ("given", "is_off"), [({}, True), ({"HF_HUB_DISABLE_TELEMETRY": "0"}, False)]
)
def test_the_hubs_telemetry_is_off_unless_the_user_has_set_it(first, given, is_off):
    code = (
        f"import {first}; from adbench import Expander; import huggingface_hub.constants as c\n"
        "print(c.HF_HUB_DISABLE_TELEMETRY)"
    )
    variables = {"PATH": os.environ["PATH"]} | given
    assert subprocess.check_output([sys.executable, "-c", code], env=variables) == b"%r\n" % is_off


@pytest.mark.skipif(sys.platform != "linux", reason="only there does PyTorch use GNU's OpenMP")
def test_idle_threads_soon_give_way_to_other_programs():
    command = [sys.executable, "-c", "from adbench import Expander; import torch"]
    variables = {"PATH": os.environ["PATH"], "OMP_DISPLAY_ENV": "verbose"}
    shown = subprocess.check_output(command, env=variables, stderr=subprocess.STDOUT, text=True)
    assert "GOMP_SPINCOUNT = '3000'" in shown


def test_audit_counts_the_demo_corpus(anywhere):
    data = ROOT / "data/demo"
    command = ("adbench", "audit", data / "sentences.tsv", "--dictionary", data / "dictionary.json")
    audit = json.loads(anywhere.run(*command, "--json"))
    assert (audit["examples"], audit["acronyms"], audit["pairs"]) == (235, 14, 725)


def test_predict_reads_a_text_a_file_and_standard_input_alike(anywhere):
    text, command = "Café RF.\r\nTwo RFs.", ("adbench", "predict", "--model", MODEL, "--json")
    (file := anywhere.folder / "text.txt").write_bytes(text.encode("cp1252"))
    with file.open("rb") as stream:
        outputs = {
            anywhere.run(*command, *given, stdin=stream, stderr=subprocess.DEVNULL)
            for given in ([text], [file], [])
        }
    (output,) = outputs
    assert [each["span"] for each in json.loads(output)] == [[5, 7], [14, 17]]
    assert json.loads(anywhere.run(*command, "nothing here")) == []


def test_a_terminal_without_accents_gets_escapes(anywhere):
    write_json(anywhere.folder / "senses.json", {"RF": ["fréquence"]})
    command = ("adbench", "predict", "--model", MODEL, "--dictionary", "senses.json", "RF")
    assert r"fr\xe9quence" in anywhere.run(
        *command, variables={"PYTHONIOENCODING": "ascii"}, cold=True
    )


def test_init_keeps_what_is_there_and_commands_say_where_they_work(anywhere):
    (anywhere.folder / "mine.txt").write_text("kept")
    assert "not an empty folder" in anywhere.run("adbench", "init", ".", fails=True)
    assert [file.name for file in anywhere.folder.iterdir()] == ["mine.txt"]
    assert "adbench init FOLDER" in anywhere.run("adbench", "repro", fails=True)


def test_new_adds_one_line_to_any_profile_and_never_overwrites_a_method(anywhere):
    anywhere.run("adbench", "init", ".")
    params, method = (
        anywhere.folder / "profiles/laptop/params.yaml",
        anywhere.folder / "baselines/mine.py",
    )
    before = params.read_text()
    anywhere.run("adbench", "new", "mine")
    method.write_text("# my work")
    advice = anywhere.run("adbench", "new", "mine", "--profile", "laptop")
    assert "`adbench repro --profile laptop --reuse`" in advice
    assert params.read_text().replace("  mine: {method: mine}\n", "") == before
    assert read_yaml(params)["runs"]["mine"] == {"method": "mine"}
    assert method.read_text() == "# my work"
    # The workspace's own baselines/ is read, not that of the checkout which is installed.
    assert "baselines/mine.py: expected one" in anywhere.run("adbench", "check", "mine", fails=True)
    for name, message in [("mine", "already has"), ("../x", "a name like"), ("common", "own")]:
        assert message in anywhere.run("adbench", "new", name, fails=True)
    assert "Did you mean 'laptop'" in anywhere.run(
        "adbench", "report", "--profile", "labtop", fails=True
    )


def test_a_workspace_follows_the_installed_pipeline_unless_it_was_edited(anywhere):
    anywhere.run("adbench", "init", ".")
    assert not list(anywhere.folder.rglob("*.py"))
    file = anywhere.folder / "dvc.yaml"
    current = file.read_text()
    file.write_text(new_workspace._marked("# of an earlier version"))
    new_workspace.refresh_pipelines(anywhere.folder)
    assert file.read_text() == current
    file.write_text(current + "# mine")
    new_workspace.refresh_pipelines(
        anywhere.folder, anywhere.folder / "profiles/laptop/params.yaml"
    )
    assert (anywhere.folder / "profiles/laptop/dvc.yaml").read_text().endswith("# mine")


def test_a_users_own_benchmark_module_is_named(anywhere):
    anywhere.write("benchmark.py", "MINE = True")
    anywhere.write("after.py", "from adbench import Expander")
    anywhere.write("before.py", "import benchmark\nimport adbench")
    own = str(anywhere.folder / "benchmark.py")
    assert f"gives adbench's package, not {own}" in anywhere.run("after")
    output, _ = anywhere.start("before").communicate()
    assert f"{own} was imported under that name first. Rename it" in output


def test_check_catches_a_method_that_hashes_strings(anywhere):
    anywhere.run("adbench", "init", ".")
    anywhere.run("adbench", "new", "hashed")
    anywhere.edit(
        "baselines/hashed.py", "set(text.lower().split())", "set(map(hash, text.split()))"
    )
    output = anywhere.run("adbench", "check", "hashed", fails=True, cold=True)
    assert output.count("FAILED") == 1 and "Do not rely on hash()" in output


def test_dvc_compares_and_plots_the_committed_results_of_a_profile_in_use(anywhere):
    anywhere.run("adbench", "init", ".")
    assert not list(anywhere.folder.glob("profiles/*/dvc.yaml"))
    new_workspace.refresh_pipelines(
        anywhere.folder, anywhere.folder / "profiles/laptop/params.yaml"
    )
    shutil.copytree(ROOT / "reports/laptop", anywhere.folder / "reports/laptop", dirs_exist_ok=True)
    anywhere.commit()
    write_json(anywhere.folder / "reports/laptop/metrics.json", {"bm25": {"f1": 0}})
    changes = anywhere.run("dvc", "metrics", "diff", "--json", stderr=subprocess.DEVNULL)
    assert json.loads(changes)["reports/laptop/metrics.json"]["bm25.f1"]["diff"] < 0
    anywhere.run("dvc", "plots", "show")
    assert "contextad-minilm" in (anywhere.folder / "dvc_plots/index.html").read_text()


def test_the_readmes_dvc_commands_work_in_a_fresh_clone_and_fit_a_terminal(anywhere):
    new_workspace.copy_pipeline(ROOT, anywhere.folder, "data", "dvc.lock", "reports/demo")
    anywhere.commit()
    commands = re.findall(r"^dvc [^#\n]+", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert len(commands) == 4
    for command in commands:
        lines = anywhere.run(*command.split()).splitlines()
        assert 5 < len(lines) < 125 and max(map(len, lines)) <= 120, command


def test_each_job_gets_a_gpu_and_a_share_of_the_cores():
    assert share_out(2, cores=1, gpus=[]) == [{"OMP_NUM_THREADS": "1"}] * 2
    slots = share_out(3, cores=12, gpus=["4", "7"])
    assert [list(slot.values()) for slot in slots] == [["4", "4"], ["4", "7"], ["4", "4"]]
