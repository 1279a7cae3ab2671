"""How long a method's author waits: beside version 0.3, and as the runs grow in number."""

import re
import resource
import subprocess

import numpy as np

from benchmark.core.run_files import SCORES_FILE, StoredScores, record_in
from stages.identity.attempt import store
from stages.identity.recipes import recipe_in
from tests.conftest import ROOT
from tests.support.workspace import Workspace

RELEASED = "88b541f"


def cpu_seconds(work):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    work()
    return round(used() - start, 1)


def checkout(commit, folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    (workspace := Workspace(folder)).git("checkout", "--quiet", commit)
    workspace.variables = {"ADBENCH_LIVE_TRACKING": "1", "OMP_NUM_THREADS": "1"}
    return workspace


def test_a_trivial_method_reaches_the_laptop_report_sooner(figures, tmp_path):
    """In a fresh clone of each version; and for a second method in that clone."""
    seconds = figures["new_method_cpu_seconds"] = {}
    for commit in (RELEASED, "HEAD"):
        clone, seconds[commit] = checkout(commit, tmp_path / commit), []
        for name in ("first", "second"):
            clone.run("adbench", "new", name, "--profile", "laptop", cold=True)
            command = ("adbench", "repro", "--profile", "laptop", "--reuse")
            seconds[commit].append(cpu_seconds(lambda c=clone, x=command: c.run(*x, cold=True)))
    assert np.divide(seconds["HEAD"], seconds[RELEASED]).max() <= 0.8


def test_a_report_of_100_runs_costs_at_most_ten_of_10(figures, tmp_path):
    """Each run is BM25's stored scores with noise of its own, so that most pairs are close."""
    seconds = figures["report_cpu_seconds"] = {}
    for count in (10, 100):
        clone, names = checkout("HEAD", tmp_path / str(count)), [f"r{n}" for n in range(count)]
        for other in (clone.folder / "reports").glob("*/results.json"):
            other.unlink()
        params = clone.folder / "profiles/laptop/params.yaml"
        head, _, rest = params.read_text().partition("\nruns:\n")
        runs = "".join(f"  {name}: {{method: bm25}}\n" for name in names)
        tail = rest[rest.index("predictions:") :].replace("[tiny]", "[]")
        tail = re.sub(r"  runs:\n(    .*\n)+", "", tail)
        params.write_text(f"{head}\nruns:\n{runs}\n{tail}")
        for kind in ("train", "sensitivity"):
            source = clone.folder / "reports/laptop/runs" / kind / "bm25"
            stored = StoredScores.read(source / SCORES_FILE)
            for seed, name in enumerate(names):
                made = record_in(source) or recipe_in(source)
                source.with_name(name).mkdir()
                store(
                    source.with_name(name), made, noisy(stored, np.random.default_rng(seed)), False
                )
        command = ("adbench", "report", "--profile", "laptop")
        seconds[count] = cpu_seconds(lambda c=clone, x=command: c.run(*x, cold=True))
    assert seconds[100] <= 10 * seconds[10]


def noisy(stored, chance):
    def changed(part):
        rows = {n: (row + chance.normal(0, 2, len(row))).tolist() for n, row in part.scores.items()}
        return part.model_copy(update={"scores": rows})

    return list(map(changed, stored.sets))
