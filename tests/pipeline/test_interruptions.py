"""Side by side, on a cluster or killed on the way, a run ends with a serial run's scores."""

import pytest

from tests.support.ray_cluster import ray_cluster
from tests.support.workspace import kill_tree, stages_run, wait_for

pytestmark = pytest.mark.xdist_group("demo")
TOWER = "interpretation_combination-tiny"
CHECKPOINT = f"*{TOWER}/**/progress.json"


def resumed_seconds(workspace):
    return workspace.record(TOWER)["fits"][0]["details"]["resumed_seconds"]


def test_kill_9_in_mid_training_then_two_jobs(demo, demo_copy):
    demo_copy.forget(f"train/{TOWER}")
    repro = demo_copy.start("adbench", "repro")
    checkpoints = demo_copy.folder / "work/demo/checkpoints"
    wait_for(lambda: list(checkpoints.glob(CHECKPOINT)), repro)
    kill_tree(repro.pid)
    repro.communicate()
    assert demo.scores().keys() - demo_copy.scores().keys() == {f"runs/train/{TOWER}"}

    demo_copy.forget("train/most_frequent", "sensitivity/most_frequent")
    output = demo_copy.run("adbench", "repro", "--jobs", "2")
    assert "Resuming from step" in output and resumed_seconds(demo_copy) > 0
    assert not [stage for stage in stages_run(output) if "@" in stage]  # none was left over
    assert (demo_copy.scores(), demo_copy.metrics()) == (demo.scores(), demo.metrics())
    assert demo_copy.is_up_to_date() and not list(checkpoints.iterdir())


def test_a_killed_ray_worker_is_retried(demo, demo_copy):
    demo_copy.forget(f"train/{TOWER}", "sensitivity/most_frequent")
    with ray_cluster() as (address, variables, checkpoints, head):
        repro = demo_copy.start("adbench", "repro", "--ray", address, variables=variables)
        wait_for(lambda: list(checkpoints.glob(CHECKPOINT)), repro)
        workers = [p for p in head.children(recursive=True) if "ray::run_stage" in str(p.cmdline())]
        assert workers and not [p for p in workers if p.cwd().startswith(str(demo_copy.folder))]
        for worker in workers:
            worker.kill()
        output, _ = repro.communicate()
    assert repro.returncode == 0, output
    assert resumed_seconds(demo_copy) > 0
    assert (demo_copy.scores(), demo_copy.metrics()) == (demo.scores(), demo.metrics())
    assert demo_copy.is_up_to_date()
