"""Store a predictions file that was made elsewhere as the scores of a run."""

from pathlib import Path

from benchmark.core.errors import did_you_mean
from benchmark.core.files import replacing_folder
from benchmark.core.prepared import UNPADDED
from benchmark.core.recipe import PREDICTIONS, Recipe
from benchmark.core.run_files import ScoreSet
from benchmark.data.predictions import answers_for, read_predictions
from stages import publish
from stages.identity.attempt import store
from stages.identity.shipped import hash_now
from stages.parameters.profile import Profile, RunStage


def main(profile: Profile, name: str) -> None:
    given, stage = profile.params.predictions[name].file, RunStage("predictions", name)
    file, files = Path(given), {given: hash_now(given)}
    examples = profile.data.labelled("test").examples
    predictions, _ = read_predictions(file, {})
    answers = answers_for([example.id for example in examples], predictions, file)
    if surplus := len(predictions) - len(examples):
        print(f"{file}: {surplus:,} predictions are not for the test split, and are not scored.")

    scores = {}
    for example, entry in zip(examples, answers, strict=True):
        answer = entry.text("sense").strip()
        if answer not in example.candidates:
            raise entry.fault(
                f"the prediction {answer!r} is not in the dictionary under {example.acronym!r}."
                + did_you_mean(answer, example.candidates)
            )
        scores[example.id] = [float(sense == answer) for sense in example.candidates]
    part = ScoreSet(
        split="test", seed=0, num=UNPADDED, data_hash=profile.data.hash(), scores=scores
    )
    recipe = Recipe(
        method=PREDICTIONS, takes_seed=False, files=files, data={UNPADDED: part.data_hash}
    )
    with replacing_folder(profile.output_folder(stage)) as folder:
        store(folder, recipe, [part], profile.params.compact_scores)
    publish.main(profile, [str(stage)], always=True)
