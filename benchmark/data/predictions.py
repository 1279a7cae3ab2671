"""The shared tasks' files of answers: an id and a sense in each row."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmark.core.errors import BenchmarkError
from benchmark.core.files import write_json
from benchmark.data.columns import SENSE_NAMES, Columns, Entry
from benchmark.data.entries import InputFile, unique_ids
from benchmark.data.tables import NoHeaderError

_GOLD = Columns(required={"answer": SENSE_NAMES}, optional={"id": ("id",)})
# A file may keep its gold column, so any usual heading of a prediction has to go before that.
_PREDICTED_NAMES = [
    f"{start}{end}" for end in ("", *SENSE_NAMES) for start in ("prediction", "predicted", "pred")
]
_PREDICTED = Columns(required={"answer": _PREDICTED_NAMES}, optional={"id": ("id",)})


def read_gold(path: Path) -> dict[str, Entry]:
    entries = InputFile(path).entries(_GOLD)
    if not _has_answers(entries):
        raise BenchmarkError(f"{path}: expected the correct senses under {_GOLD}, got none.")
    return _by_id(entries)


def read_predictions(path: Path) -> dict[str, Entry]:
    """SciAD calls the answer `prediction` and SDU-22 `label`; with both, the first is meant."""
    file = InputFile(path)
    try:
        entries = file.entries(_PREDICTED)
    except NoHeaderError as error:
        try:
            entries = file.entries(_GOLD)
        except NoHeaderError:
            raise error from None
    return _by_id(entries if _has_answers(entries) else file.entries(_GOLD))


def answers_for(ids: Sequence[str], predictions: Mapping[str, Entry], path: Path) -> list[Entry]:
    missing = [name for name in ids if name not in predictions]
    if missing:
        raise BenchmarkError(
            f"{path}: no prediction for {len(missing):,} of {len(ids):,} examples, "
            f"such as the id {missing[0]!r}."
        )
    return [predictions[name] for name in ids]


def write_answers(path: Path, answers: Mapping[str, str], task: str) -> None:
    """With the keys that the task's own scorer reads."""
    keys = {"sciad": ("id", "prediction"), "sdu22": ("ID", "label")}[task]
    write_json(path, [dict(zip(keys, answer, strict=True)) for answer in answers.items()])


def _has_answers(entries: list[Entry]) -> bool:
    return any("answer" in entry.values for entry in entries)


def _by_id(entries: list[Entry]) -> dict[str, Entry]:
    return dict(zip(unique_ids(entries), entries, strict=True))
