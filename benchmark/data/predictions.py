"""The shared tasks' files of answers: an id and a sense in each row."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmark.core.errors import BenchmarkError
from benchmark.core.files import write_json
from benchmark.data.candidate_rows import gold_entries
from benchmark.data.columns import LESS_SURE_SENSE_NAMES, SENSE_NAMES, Columns, Entry, Named
from benchmark.data.datasets import COLUMNS as OF_DATA
from benchmark.data.entries import InputFile, with_ids
from benchmark.data.tables import NoHeaderError

_GOLD = Columns(
    required={"answer": SENSE_NAMES},
    optional={"id": ("id",)},
    less_sure={"answer": LESS_SURE_SENSE_NAMES},
)
# These headings are tried before those of a gold sense, because a file may have both columns.
_PREDICTED_NAMES = [
    f"{start}{end}{plural}"
    for plural in ("", "s")
    for end in ("", *SENSE_NAMES)
    for start in ("prediction", "predicted", "pred", "y_pred", "guess")
]
_PREDICTED = Columns(required={"answer": _PREDICTED_NAMES}, optional={"id": ("id",)})


class AnswerColumn(NamedTuple):
    by_id: dict[str, Entry]
    heading: str


def read_gold(path: Path) -> dict[str, Entry]:
    """A gold file's entries by id. It is kept for code written for version 0.1."""
    return gold_column(path).by_id


def read_predictions(path: Path) -> dict[str, Entry]:
    return predicted_column(path).by_id


def gold_column(path: Path, named: Named | None = None) -> AnswerColumn:
    try:
        entries = (file := InputFile(path)).entries(_GOLD.with_names(named, insists=False))
    except NoHeaderError as error:
        raise BenchmarkError(str(error).replace("a header with", "the correct senses in")) from None
    heading, named = file.headings["answer"], named or {}
    # With the predictions named apart, `sense` can only be meant for this file.
    if "prediction" in named and named.get("sense", heading).casefold() != heading.casefold():
        raise BenchmarkError(f"{path} has no column {named['sense']!r}.")
    known = list(filter(OF_DATA.with_names(named, insists=False).knows, file.all_headings))
    examples = [[e.others[name] for name in known if name in e.others] or e.where for e in entries]
    return AnswerColumn(with_ids(gold_entries(entries, path, examples, "answer")), heading)


def predicted_column(
    path: Path, named: Named | None = None, gold_heading: str = ""
) -> AnswerColumn:
    """Read a file's predictions.

    SciAD calls them `prediction` and SDU-22 `label`; with both, the first is meant. A `named` sense
    that is the gold file's heading says nothing about which column to score.
    """
    file, named = InputFile(path), named or {}
    if "prediction" in named:
        own: Named = {"sense": named["prediction"]}
        columns = _PREDICTED.with_names({**named, **own}, insists=False)
        if (found := _answers(file, columns)).heading.casefold() == named["prediction"].casefold():
            return found
        raise BenchmarkError(f"{path} has no column {named['prediction']!r}.")
    if named.get("sense", gold_heading).casefold() != gold_heading.casefold():
        return _answers(file, _PREDICTED.with_names(named))
    try:
        ids: Named = {"id": named["id"]} if "id" in named else {}
        return _answers(file, _PREDICTED.with_names(ids, insists=False))
    except NoHeaderError as error:
        try:
            answers = _answers(file, _GOLD.with_names(named, insists=False))
        except NoHeaderError:
            raise error from None
    _refuse_a_rival(file, answers)
    return answers


def answers_for(ids: Sequence[str], predictions: Mapping[str, Entry], path: Path) -> list[Entry]:
    missing = [name for name in ids if name not in predictions]
    if missing:
        raise BenchmarkError(
            f"{path}: no prediction for {len(missing):,} of {len(ids):,} examples, "
            f"such as the id {missing[0]!r}."
        )
    return [predictions[name] for name in ids]


def write_answers(path: Path, answers: Mapping[str, str], task: str) -> None:
    """Write predictions with the keys that the task's own scorer reads."""
    keys = {"sciad": ("id", "prediction"), "sdu22": ("ID", "label")}[task]
    write_json(path, [dict(zip(keys, answer, strict=True)) for answer in answers.items()])


def _answers(file: InputFile, columns: Columns) -> AnswerColumn:
    return AnswerColumn(with_ids(file.entries(columns)), file.headings["answer"])


def _refuse_a_rival(file: InputFile, answers: AnswerColumn) -> None:
    """Refuse a file whose answers have a gold heading while an unknown column holds text too.

    That column may be the real predictions.
    """
    others = (heading for heading in file.all_headings if heading not in file.headings.values())
    for heading in (heading for heading in others if heading and not OF_DATA.knows(heading)):
        cells = (e.values.get("answer") for e in file.entries(_GOLD.with_names({"sense": heading})))
        if any(isinstance(cell, str) and re.search(r"[^\W\d_]{2}", cell) for cell in cells):
            raise BenchmarkError(
                f"{file.path}: both {answers.heading!r} and {heading!r} could be the predictions. "
                "Rename the right one to `prediction`, or name it with --columns "
                "prediction=HEADING."
            )
