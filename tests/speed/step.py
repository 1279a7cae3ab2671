"""Print a sentence tower's CPU seconds a step, and the peak GB, with the code on PYTHONPATH.

python step.py PREPARED_DATA ENCODER PRECISION EXAMPLES [TOKENS]
"""

import random
import resource
import sys
import time
from pathlib import Path

from baselines.common.run import Run
from benchmark.core.prepared import PreparedData

folder, encoder, precision, count, *tokens = sys.argv[1:]
data = PreparedData(Path(folder)).labelled("train")
data = data.take(random.Random(0).sample(range(len(data)), int(count)))
training = {"epochs": 1, "batch_pairs": 64, "batching": "grouped", "dropout": 0.0, "threads": 1}
training |= {"precision": precision, "validate_every": 10**9}


def seconds_a_step(data, **more):
    run = Run("sentence_combination", {"encoder": encoder, "training": training | more}, seed=0)
    run.load_pretrained()
    while tokens and sum(
        len(text) for item in run.method.items(data.examples) for text in set(item.sequences())
    ) > 1.05 * int(tokens[0]):
        data = data.take(range(len(data) - 1))
    start = time.process_time()
    run.fit(data, data.take([0]))
    return (time.process_time() - start) / run.details().best_step


if tokens:  # Two steps of that many tokens. The second has the optimiser's state too.
    seconds = seconds_a_step(data, epochs=2, batch_pairs=10**6)
else:
    seconds_a_step(data.take(range(10)))  # The first training pays for imports and kernels.
    seconds = seconds_a_step(data)
print(round(seconds, 3), round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20, 1))
