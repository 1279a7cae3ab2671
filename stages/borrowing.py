"""What a run takes from other profiles: training examples, or a whole model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.examples import Example, Labelled, sentence_key
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED, with_candidates
from benchmark.core.run_files import Borrowed, TrainingRecord, record_in
from stages.identity.inventory import Inventory
from stages.parameters.profile import Profile, RunPlan, RunStage
from stages.split import splits_of


def training_sets(
    profile: Profile, run: str, plan: RunPlan, num: int = UNPADDED, fold: int = 0
) -> dict[str, Labelled]:
    """The examples that the run learns from, by their profile.

    None comes from one set if a set that the model is scored on holds its acronym or sentence out.
    """
    host = profile.other(plan.trained_in or profile.name)
    own = _read(host)["train"] if plan.trained_in else host.data.labelled("train", num, fold)
    if not (plan.trained_in or fold) and (pairs := host.data.pair_folder(num)).exists():
        own = replace(own, pair_folder=pairs)
    sets = {host.name: own.share(plan.train_share)}
    if not (others := [name for name in plan.also_train_on if name != host.name]):
        return sets
    sets |= {name: _read(profile.other(name))["train"] for name in others}
    held_out = {
        name: {key for part in _scored(profile, name) for e in part.examples for key in _keys(e)}
        for name in sets
        if name == host.name or host.lends(run, name)
    }
    kept = {}
    for name, train in sets.items():
        barred = set().union(*(keys for other, keys in held_out.items() if other != name))
        places = enumerate(train.examples)
        kept[name] = train.take([n for n, example in places if barred.isdisjoint(_keys(example))])
        if name != host.name and not kept[name]:
            warn_once(f"{run} learns nothing from {name}, whose examples are all held out.")
            del kept[name]
    return kept


def joined(sets: Mapping[str, Labelled]) -> Labelled:
    """One set of them all. The other profiles' ids get their names, so that none occurs twice."""
    (_, first), *others = sets.items()
    more = [replace(e, id=f"{name}/{e.id}") for name, part in others for e in part.examples]
    labels = [label for part in sets.values() for label in part.labels]
    return replace(first, examples=[*first.examples, *more], labels=labels)


def borrowed(profile: Profile, run: str, sets: Mapping[str, Labelled]) -> Borrowed | None:
    """What the report says of such a run. A model that has learnt a scored sentence is refused.

    So is one that was validated on a test sentence. Any run may choose by a validation sentence.
    """
    if sets.keys() == {profile.name}:
        return None
    source, (validation, test) = profile.runs[run].trained_in, _scored(profile, profile.name)
    seen = _sentences([part for name, part in sets.items() if name != profile.name])
    seen &= _sentences([validation, test])
    if source:
        seen |= _sentences([_read(profile.other(source))["validation"]]) & _sentences([test])
    if seen:
        raise BenchmarkError(
            f"{run} was trained or validated in {source} on {len(seen):,} sentences that "
            f"{profile.name} scores. Take them out of one of the two."
        )
    learnt = {sentence_key(label) for part in sets.values() for label in part.labels}
    return Borrowed(
        trained_in=source,
        examples={name: len(part) for name, part in sets.items()},
        test_senses=len(senses := set(test.labels)),
        seen_senses=sum(sentence_key(sense) in learnt for sense in senses),
    )


def lent_model(source: Profile, run: str) -> tuple[Path, TrainingRecord]:
    """The folder and the record of a run's model, if that is here and current."""
    folder = source.output_folder(stage := RunStage("train", run))
    reason = Inventory(source).standing_in(folder, stage).reason
    if reason or not (record := record_in(folder)) or not source.model_folder(run).exists():
        raise BenchmarkError(
            f"{source.name} has no current model of {run} ({reason or 'it is not here'}). Run "
            f"`adbench repro --profile {source.name} {stage}`."
        )
    return source.model_folder(run), record


def _scored(profile: Profile, name: str) -> list[Labelled]:
    """The validation and test splits of this profile, or of another."""
    read = profile.data.labelled if name == profile.name else _read(profile.other(name)).__getitem__
    return [read(split) for split in SCORED_SPLITS]


@lru_cache(8)
def _read(profile: Profile) -> dict[str, Labelled]:
    """Another profile's splits, from its files: its stages need not have run."""
    dictionary, splits = splits_of(profile)
    return {name: with_candidates(rows, dictionary) for name, rows in splits.items()}


def _keys(example: Example) -> tuple[str, str]:
    return example.acronym.casefold(), sentence_key(example.text)


def _sentences(parts: Sequence[Labelled]) -> set[str]:
    return {sentence_key(example.text) for part in parts for example in part.examples}
