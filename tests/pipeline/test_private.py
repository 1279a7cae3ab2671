"""A user's own text and ids reach neither git nor MLflow, unless they ask for it."""

import csv
import subprocess

import pytest

from tests.support.workspace import Workspace

pytestmark = pytest.mark.xdist_group("released")
SECRETS = (b"patient-", b"confidential")


def add_ward(folder, rows, *flags):
    study = Workspace.light(folder)
    study.git("config", "user.name", "test")
    study.git("config", "user.email", "test@example.invalid")
    study.commit()
    with (folder / "notes.csv").open("w") as file:
        lines = ([f"patient-{r.id}", f"{r.text} confidential", r.acronym, r.label] for r in rows)
        csv.writer(file).writerows([["id", "text", "acronym", "sense"], *lines])
    study.run("adbench", "add-data", "ward", "--train", "notes.csv", *flags)
    return study


def leaked(content):
    return [secret for secret in SECRETS if secret in content]


def in_git(study):
    """Every object, so also those of experiments and stashes."""
    command = ["git", "cat-file", "--batch-all-objects", "--batch"]
    return leaked(subprocess.check_output(command, cwd=study.folder))


def in_mlflow(study):
    files = [study.folder / "mlflow.db", *study.folder.glob("mlartifacts/**/*.*")]
    return leaked(b"".join(file.read_bytes() for file in files if file.is_file()))


def test_own_data_is_private_and_its_report_opens(demo_rows, tmp_path):
    study = add_ward(tmp_path, demo_rows)
    study.run("adbench", "repro", "--profile", "ward")
    study.run("adbench", "export", "bm25", "--profile", "ward", "-o", "answers.json")
    study.run("dvc", "exp", "run", "profiles/ward/dvc.yaml:evaluate")
    study.commit()
    assert not in_git(study) and not in_mlflow(study)
    assert "bm25" in (tmp_path / "reports/ward/index.html").read_text()
    assert "profiles/ward/params.yaml" in study.git("ls-files")


def test_an_own_file_beside_the_demos_is_private_and_the_demos_are_not(tmp_path):
    study = Workspace.light(tmp_path)
    study.write("data/demo/ward.tsv", (tmp_path / "data/demo/sentences.tsv").read_text())
    files = ("--train", "data/demo/ward.tsv", "--dictionary", "data/demo/dictionary.json")
    study.run("adbench", "add-data", "ward", *files)
    assert study.git("check-ignore", "--no-index", *files[1::2]).split() == [files[1]]


def test_public_data_goes_to_git_and_its_scores_to_mlflow(demo_rows, tmp_path):
    study = add_ward(tmp_path, demo_rows, "--public")
    study.run("adbench", "repro", "--profile", "ward")
    study.commit()
    assert in_git(study) == list(SECRETS) and in_mlflow(study) == [b"patient-"]


def test_own_data_in_the_place_of_public_data_is_private_even_with_a_credit(light_copy, demo_rows):
    lines = (f"patient-{r.id}\t{r.text}\t{r.acronym}\t{r.label}\n" for r in demo_rows)
    light_copy.write("data/ward/rows.tsv", "id\ttext\tacronym\tsense\n" + "".join(lines))
    light_copy.write("data/ward/source.yaml", "credit: our ward")
    light_copy.configure(data={"folder": "data/ward", "train": "rows.tsv"})
    light_copy.run("adbench", "repro")
    light_copy.commit()
    assert not in_git(light_copy) and not in_mlflow(light_copy)
