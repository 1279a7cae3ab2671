"""Time and memory of the stages around training, up to ten times SciAD's size, at Num = 10.

    python -m tests.speed.scale [EXAMPLES ...]

The data is generated in SciAD's shape, and methods that count words stand in for the networks.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from string import ascii_lowercase

from benchmark.core.files import write_json
from benchmark.core.yaml_files import read_yaml

ROOT = Path(__file__).resolve().parents[2]
SIZES = (50_000, 500_000)
ACRONYMS, SENTENCE_WORDS = 732, 30
RUNS = {
    "interpretation_combination-words": {"method": "word_overlap"},
    "sentence_combination-words": {"method": "most_frequent"},
}
STAGES = ("check", "split", "pad", "pairs", "key", "fuse", "evaluate", "report", "error_browser")


def write_data(folder: Path, examples: int) -> None:
    chance = random.Random(0)
    words = ["".join(chance.choices(ascii_lowercase, k=5)) for _ in range(20_000)]
    senses = {
        "".join(chance.choices(ascii_lowercase, k=4)).upper(): [
            " ".join(chance.choices(words, k=3)) for _ in range(chance.randint(2, 7))
        ]
        for _ in range(ACRONYMS)
    }
    write_json(folder / "dictionary.json", senses)
    shares = list(accumulate(1 / rank for rank in range(10, len(senses) + 10)))
    with (folder / "rows.jsonl").open("w") as file:
        for acronym in chance.choices(list(senses), cum_weights=shares, k=examples):
            label = min(chance.choices(senses[acronym], k=2))
            hint = label.split()[: chance.randint(0, 1)]
            text = " ".join([acronym, *hint, *chance.choices(words, k=SENTENCE_WORDS)])
            print(json.dumps({"text": text, "acronym": acronym, "label": label}), file=file)


def write_params(folder: Path) -> None:
    params = read_yaml(ROOT / "params.yaml")
    params["data"] = {"folder": ".", "train": "rows.jsonl", "dictionary": "dictionary.json"}
    params["split"] = {"seed": 0, "test_share": 0.11}  # the share of SciAD's dev.json
    params["padding"] = {"folder": ".", "glossaries": [], "nums": [10], "seed": 0}
    params |= {"runs": RUNS, "scalability": {"encoders": []}}
    write_json(folder / "params.yaml", params)
    # The pairs stage writes the padded pair sets only if something is retrained on them.
    towers = {run: {"method": run.partition("-")[0]} for run in RUNS}
    retrained = {"params": "pairs.yaml", "runs": towers, "scalability": {"encoders": ["words"]}}
    write_json(folder / "pairs.yaml", params | retrained)


def run_stage(folder: Path, stage: str, *arguments: str) -> tuple[float, float]:
    """CPU seconds, and peak memory in GB."""
    params = "pairs.yaml" if stage == "pairs" else "params.yaml"
    process = subprocess.Popen(
        [sys.executable, "-m", "adbench.stage", stage, params, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The {stage} stage failed.")
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e9


def measure_stages(examples: int) -> dict[str, tuple[float, float]]:
    with tempfile.TemporaryDirectory() as name:
        write_data(folder := Path(name), examples)
        write_params(folder)
        costs = {}
        for stage in STAGES:
            if stage == "fuse":
                for run in RUNS:
                    run_stage(folder, "train", run)
                    run_stage(folder, "sensitivity", run)
                run_stage(folder, "publish")
            costs[stage] = run_stage(folder, stage)
    return costs


def main(sizes: Sequence[int]) -> None:
    costs = [measure_stages(size) for size in sizes]
    print("| Stage |", *(f"{size:,}: CPU seconds | GB |" for size in sizes))
    print("| --- |", *["--: | --: |"] * len(sizes))
    for stage in STAGES:
        print(f"| {stage} |", *(f"{cost[stage][0]:.1f} | {cost[stage][1]:.2f} |" for cost in costs))


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or SIZES)
