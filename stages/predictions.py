"""Store a predictions file that was made elsewhere as the scores of a run."""

from pathlib import Path

from benchmark.core.errors import did_you_mean
from benchmark.core.files import replacing_folder
from benchmark.core.prepared import UNPADDED
from benchmark.core.run_files import RECIPE_FILE, SCORES_FILE, ScoreSet, StoredScores
from benchmark.data.predictions import answers_for, read_predictions
from stages.common.profile import Profile
from stages.common.recipes import predictions_recipe


def main(profile: Profile, name: str) -> None:
    file = Path(profile.params["predictions"][name]["file"])
    recipe = predictions_recipe(profile.params["predictions"][name]["file"])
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
    with replacing_folder(profile.results_folder("predictions", name)) as folder:
        StoredScores(sets=[part]).write(folder / SCORES_FILE)
        recipe.write(folder / RECIPE_FILE)
