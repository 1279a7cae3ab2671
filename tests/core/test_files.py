import errno

import pytest

from benchmark.core import files
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import replacing, replacing_folder, write_text
from benchmark.core.run_files import ScoreSet, StoredScores
from benchmark.core.yaml_files import read_yaml


@pytest.mark.parametrize("is_folder", [False, True])
def test_a_failed_write_leaves_the_earlier_version_and_nothing_else(is_folder, tmp_path):
    file = tmp_path / "result" / "file" if is_folder else tmp_path / "result"
    write_text(file, "earlier")
    with (
        pytest.raises(BenchmarkError, match=r"No space left.*earlier version is intact"),
        (replacing_folder if is_folder else replacing)(tmp_path / "result") as draft,
    ):
        (draft / "file" if is_folder else draft).write_text("ha")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert file.read_text() == "earlier"
    assert [path.name for path in tmp_path.iterdir()] == ["result"]


def test_a_discarded_folder_leaves_no_bytes_in_a_drives_bin(tmp_path):
    files.write_text(tmp_path / "checkpoint/weights", "large")
    with (tmp_path / "checkpoint/weights").open() as in_the_bin:
        files.discard(tmp_path / "checkpoint")
        assert in_the_bin.read() == "" and not list(tmp_path.iterdir())


def test_discarding_a_folder_spares_what_its_links_lead_to(tmp_path):
    for name in ("soft", "hard"):
        files.write_text(tmp_path / "model" / name, "kept")
    (folder := tmp_path / "checkpoint").mkdir()
    (folder / "folder").symlink_to(tmp_path / "model")
    (folder / "soft").symlink_to(tmp_path / "model/soft")
    (folder / "hard").hardlink_to(tmp_path / "model/hard")
    files.discard(folder)
    assert [file.read_text() for file in (tmp_path / "model").iterdir()] == ["kept", "kept"]
    assert not folder.exists()


def test_a_folder_that_was_moved_aside_when_the_process_died_comes_back(tmp_path):
    write_text(tmp_path / ".result.previous.partial" / "file", "earlier")
    with pytest.raises(KeyboardInterrupt), replacing_folder(tmp_path / "result"):
        raise KeyboardInterrupt
    assert (tmp_path / "result" / "file").read_text() == "earlier"


def test_a_replaced_folder_keeps_none_of_its_old_files(tmp_path):
    write_text(tmp_path / "result" / "old", "")
    with replacing_folder(tmp_path / "result") as draft:
        (draft / "new").touch()
    assert [path.name for path in (tmp_path / "result").iterdir()] == ["new"]


def test_a_file_does_not_replace_a_folder(tmp_path):
    write_text(tmp_path / "results" / "file", "kept")
    with pytest.raises(BenchmarkError, match="results is not a file"):
        write_text(tmp_path / "results", "")
    assert (tmp_path / "results" / "file").read_text() == "kept"


def test_training_merges_through_anchors_setting_by_setting(tmp_path):
    (tmp_path / "params.yaml").write_text(
        "base: &base {encoder: {model: a, revision: b}, training: {epochs: 1, dropout: 0.1}}\n"
        "fast: &fast {<<: *base, training: {threads: 2}}\n"
        "run: {<<: *fast, encoder: {model: c}, training: {epochs: 3}}\n"
        "plain: {<<: *base}\n"
    )
    read = read_yaml(tmp_path / "params.yaml")
    merged = {"epochs": 3, "dropout": 0.1, "threads": 2}
    assert read["run"] == {"encoder": {"model": "c"}, "training": merged}
    assert read["plain"]["training"] == read["base"]["training"] == {"epochs": 1, "dropout": 0.1}


@pytest.mark.parametrize(("num", "first"), [(0, 0.12346), (3, 0.123)])
def test_compact_scores_are_rounded_only_as_far_as_they_stay_apart(num, first, tmp_path):
    scores = {"far": [0.1234567, 0.9], "near": [0.5000001, 0.5000002]}
    part = ScoreSet(split="test", seed=0, num=num, data_hash="", scores=scores)
    (stored,) = StoredScores.read(StoredScores(sets=[part]).store(tmp_path, compact=True)).sets
    assert stored.scores == scores | {"far": [first, 0.9]}
