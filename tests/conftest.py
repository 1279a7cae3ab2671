import gc
import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings

from adbench.running.processes import collect_garbage_less
from baselines.common.hub import download, located
from baselines.common.options import Pretrained
from benchmark.core.errors import BenchmarkError
from benchmark.core.prepared import with_candidates
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from benchmark.data.sources import obtain
from tests.support.models import TINY

ROOT = Path(__file__).parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

os.environ["DVC_NO_ANALYTICS"] = "1"
os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# It costs seconds a stage. tests/pipeline/test_mlflow.py has it on.
os.environ["ADBENCH_LIVE_TRACKING"] = "0"
os.environ.pop("MLFLOW_TRACKING_URI", None)


def pytest_configure(config):
    """The tests expect a CPU's scores. Only the benchmarks may use a GPU."""
    collect_garbage_less()
    if not any("speed" in Path(argument).parts for argument in config.args):
        os.environ["CUDA_VISIBLE_DEVICES"] = ""


def pytest_sessionstart(session):
    """Fetch BERT-tiny as `adbench fetch` does, or each of its loads would ask the Hub."""
    tiny = Pretrained(**TINY)
    if not hasattr(session.config, "workerinput") and located(tiny) == tiny:
        with suppress(BenchmarkError):  # The tests that need it will say so.
            download(tiny)


@pytest.fixture(autouse=True, scope="module")
def _spare_the_collector():
    """Each training collects garbage, which would walk all the libraries' objects."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def demo_dictionary():
    return read_dictionary(ROOT / "data/demo/dictionary.json")


@pytest.fixture(scope="session")
def demo_rows(demo_dictionary):
    return read_rows(ROOT / "data/demo/sentences.tsv", demo_dictionary)


@pytest.fixture(scope="session")
def train(demo_rows, demo_dictionary):
    return with_candidates(demo_rows[:48], demo_dictionary)


@pytest.fixture(scope="session")
def validation(demo_rows, demo_dictionary):
    return with_candidates(demo_rows[48:68], demo_dictionary)


@pytest.fixture(scope="session")
def real_file(tmp_path_factory):
    """A file of a published data set, such as `real_file("sciad", "dev.json")`."""
    mirror = os.environ.get("ADBENCH_MIRROR")
    if not mirror or ("://" not in mirror and not Path(mirror).is_dir()):
        pytest.skip("needs the real data: set ADBENCH_MIRROR to a folder or URL that holds it")
    cache = tmp_path_factory.mktemp("downloads")
    return lambda data_set, name: obtain(ROOT / "data" / data_set, name, cache)


@pytest.fixture(scope="session")
def tool():
    """The first of these programs that is installed."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if not found:
            missing = pytest.fail if os.environ.get("ADBENCH_REQUIRE_TOOLS") else pytest.skip
            missing(f"needs {names[0]}")
        return found

    return find


NO_BACKGROUND_TRAFFIC = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser(tool):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=tool("google-chrome", "chromium"),
            args=NO_BACKGROUND_TRAFFIC,
            chromium_sandbox=os.getuid() != 0,
        )
