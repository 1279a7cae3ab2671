"""DVC reruns a stage when its code changes only if `dvc.yaml` lists that code."""

from pathlib import Path

import grimp
import pytest

from baselines.common.discovery import method_names
from benchmark.core.yaml_files import read_yaml
from tests.conftest import ROOT

STAGES = read_yaml(ROOT / "dvc.yaml")["stages"]


@pytest.fixture(scope="module")
def imports():
    return grimp.build_graph("stages", "baselines", "benchmark", cache_dir=None)


def uncovered(module, listed, imports):
    files = (Path(*used.split(".")) for used in {module, *imports.find_upstream_modules(module)})
    return [
        file
        for file in files
        if not any(file.with_suffix(".py").is_relative_to(dependency) for dependency in listed)
    ]


@pytest.mark.parametrize("name", [name for name in STAGES if name != "check"])  # it has no result
def test_a_stage_lists_the_code_that_it_imports(name, imports):
    listed = STAGES[name].get("do", STAGES[name])["deps"]
    # Every stage imports baselines/common to read a profile, but only those that list it run it.
    assert not uncovered(f"stages.{name}", [*listed, "baselines/common"], imports)


@pytest.mark.parametrize("name", method_names())
def test_a_method_imports_only_code_that_training_lists(name, imports):
    for stage in ("train", "sensitivity", "scalability"):
        listed = STAGES[stage].get("do", STAGES[stage])["deps"]
        listed = [path.replace("${item.method}", name) for path in listed]
        assert not uncovered(f"baselines.{name}", listed, imports)
