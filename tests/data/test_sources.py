import hashlib

import pytest

from benchmark.core.errors import BenchmarkError
from benchmark.core.files import write_json, write_text
from benchmark.data.sources import obtain
from tests.support.servers import closed_port, serving


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Fetches `a.txt`, whose pinned content is `right`, from the given mirror."""
    download = {"path": "owner/a.txt", "sha256": hashlib.sha256(b"right").hexdigest()}
    write_json(tmp_path / "data/source.yaml", {"downloads": {"a.txt": download}})
    write_text(tmp_path / "mirror/owner/a.txt", "right")

    def from_mirror(mirror):
        monkeypatch.setenv("ADBENCH_MIRROR", str(mirror))
        return obtain(tmp_path / "data", "a.txt", tmp_path / "cache").read_text()

    return from_mirror


def test_a_download_is_kept_for_offline_use(fetch, tmp_path):
    with serving(tmp_path / "mirror") as url:
        assert fetch(url + "/") == "right"
    assert fetch(tmp_path / "nowhere") == "right"


def test_the_mirror_may_be_a_folder(fetch, tmp_path):
    assert fetch(tmp_path / "mirror") == "right"


def test_a_wrong_checksum_is_refused_and_not_kept(fetch, tmp_path):
    write_text(tmp_path / "mirror/owner/a.txt", "wrong")
    with pytest.raises(BenchmarkError, match=r"(?s)wrong checksum.*ADBENCH_MIRROR"):
        fetch(tmp_path / "mirror")
    assert not list((tmp_path / "cache").iterdir())


def test_a_failed_download_names_the_cause_and_the_remedy(fetch, tmp_path):
    with serving(tmp_path / "mirror") as url, closed_port() as port:
        causes = {
            f"{url}/elsewhere": "404",
            f"http://127.0.0.1:{port}": "no connection",
            tmp_path / "nowhere": "No such file",
        }
        for mirror, cause in causes.items():
            with pytest.raises(
                BenchmarkError, match=rf"(?s)owner/a\.txt: .*{cause}.*ADBENCH_MIRROR"
            ):
                fetch(mirror)
