"""What each part of `exemplar_ranker` adds, on the laptop profile's validation split alone.

The ranker is fitted on validation, so each figure comes from cross-validation inside that split.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

from baselines.common.run import Run
from baselines.exemplar_ranker import FEATURES, fit_ranker
from benchmark.core.examples import Labelled, sentence_key
from benchmark.core.metrics import Floats, Metrics, measure
from stages.common.profile import Profile

RUN = "exemplar_ranker-minilm"
FOLDS = 5
TO_EXPANSION = [name for name in FEATURES if name.endswith("expansion")]
BY_WORDS = [name for name in FEATURES if name.endswith("by words")]
COUNTS = ["has an exemplar", "log count of exemplars"]
BY_VECTORS = ["nearest exemplar", "centroid of exemplars"]
VARIANTS = {
    "All": list(FEATURES),
    "Without the expansion": [name for name in FEATURES if "expansion" not in name],
    "Without the exemplars' vectors": [name for name in FEATURES if name not in BY_VECTORS],
    "Without the exemplars' words": [name for name in FEATURES if name not in BY_WORDS],
    "The expansion and the counts": TO_EXPANSION + COUNTS,
    "The expansion alone": TO_EXPANSION,
}


def cross_validated(tables: Sequence[Floats], data: Labelled, features: Sequence[str]) -> Metrics:
    columns = [FEATURES.index(name) for name in features]
    tables = [table[:, columns] for table in tables]
    gold = [example.candidates.index(label) for example, label in data]
    sentences = [sentence_key(example.text) for example in data.examples]
    predicted = [""] * len(data)
    for fitted, held_out in GroupKFold(FOLDS).split(gold, groups=sentences):
        weights = fit_ranker([tables[p] for p in fitted], [gold[p] for p in fitted])
        for place in held_out:
            predicted[place] = data.examples[place].candidates[np.argmax(tables[place] @ weights)]
    return measure(data.labels, predicted)


def main() -> None:
    profile = Profile(Path("profiles/laptop/params.yaml"))
    train, validation = (profile.data.labelled(name).shuffled() for name in ("train", "validation"))
    method, options = profile.method_and_options(RUN)
    frozen = Run(method, options | {"training": options["training"] | {"epochs": 0}}, seed=0)
    frozen.fit(train, validation)
    runs = (frozen, Run.load(profile.model_folder(RUN)))
    tables = [run.method.features(validation.examples) for run in runs]
    print("| Features | Frozen: F1 | Accuracy | Fine-tuned: F1 | Accuracy |")
    print("| --- | --: | --: | --: | --: |")
    for title, features in VARIANTS.items():
        found = (cross_validated(each, validation, features) for each in tables)
        print(f"| {title} |", *(f"{m.f1:.1f} | {m.accuracy:.1f} |" for m in found))


if __name__ == "__main__":
    main()
