"""Commands that work on a user's own files, from any folder."""

import json
import os
import re
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated
from unicodedata import normalize

from typer import Argument, Exit, Option

from adbench.commands.options import AsJson, ColumnNames, Public, parse_named
from adbench.expanding.expander import Expander, Expansion
from benchmark.core.errors import BenchmarkError, did_you_mean, warn_once

DictionaryFile = Annotated[Path | None, Option(help="JSON, YAML or a table.")]
ALTERNATIVES_SHOWN = 3


def predict(
    text: Annotated[str | None, Argument(help="A text or a file. Default: standard input.")] = None,
    model: Annotated[str | None, Option(help="A run, a saved model's folder, or `fast`.")] = None,
    dictionary: DictionaryFile = None,
    profile: Annotated[str | None, Option(help="Where the run is, if several have it.")] = None,
    file: Annotated[Path | None, Option(help="Read this file.")] = None,
    as_json: AsJson = False,
    columns: ColumnNames = None,
) -> None:
    """Expand the acronyms in a text, a file or standard input."""
    from benchmark.data.decoding import read_chunks

    if text is not None and file:
        raise BenchmarkError("Expected a text or --file, got both.")
    if text and os.path.isfile(text):  # noqa: PTH113 - Path.is_file raises on a long text
        file = Path(text)
    elif text and re.fullmatch(r"\S+\.(txt|md|tex|rst|csv|tsv|json|html)", text):
        raise BenchmarkError(f"There is no file {text}.")
    if not model and not dictionary:
        print("Using the demo's small dictionary. Give yours with --dictionary.", file=sys.stderr)
    with file.open("rb") if file else sys.stdin.buffer as stream:
        is_stream = file or text in (None, "-")
        chunks = read_chunks(stream, file or "standard input") if is_stream else [text or ""]
        expander = Expander(model, dictionary, profile=profile, columns=parse_named(columns))
        (_print_json if as_json else _print_for_people)(expander.stream(chunks))


def score(
    gold: Annotated[Path, Option(help="Ids and correct senses.")],
    predictions: Annotated[Path, Option(help="Ids and predicted senses.")],
    as_json: AsJson = False,
    columns: ColumnNames = None,
) -> None:
    """Score predictions with the shared tasks' official metric."""
    from benchmark.core.metrics import measure
    from benchmark.data.predictions import paired, read_gold, read_predictions

    named = parse_named(columns)
    correct, gold_heading = read_gold(gold, named)
    predicted, heading = read_predictions(predictions, named, gold_heading)
    print(
        f"Scoring {heading!r} of {predictions} against {gold_heading!r} of {gold}.", file=sys.stderr
    )
    answers = paired(correct, predicted, predictions)
    if surplus := len(predicted) - len(correct):
        print(f"{predictions}: {surplus:,} ids are not in {gold}, and not scored.", file=sys.stderr)
    truth, given = (
        [normalize("NFC", e.text("sense").strip()) for e in side]
        for side in (correct.values(), answers)
    )
    known = set(truth)
    if strange := [answer for answer in given if answer not in known]:
        warn_once(
            f"{len(strange):,} of {len(given):,} answers match no gold sense of {gold}, such as "
            f"{strange[0]!r}.{did_you_mean(strange[0], known)}"
        )
    metrics = measure(truth, given).official()
    lines = (f"{name:<10}{value:6.2f}" for name, value in metrics.items())
    print(json.dumps(metrics) if as_json else "\n".join(lines))


def audit(
    file: Annotated[Path, Argument(help="Labelled examples.")],
    other_splits: Annotated[list[Path] | None, Argument(help="Files to seek overlap with.")] = None,
    dictionary: DictionaryFile = None,
    as_json: AsJson = False,
    columns: ColumnNames = None,
) -> None:
    """Say what is in a data set, and what is wrong with it. Exits 1 if a row cannot be used."""
    from benchmark.data.audit import audit_files

    findings = audit_files(file, dictionary, other_splits or [], parse_named(columns))
    print(findings.model_dump_json(indent=1) if as_json else findings)
    if findings.bad_rows:
        raise Exit(1)


def mine(
    paths: Annotated[list[Path], Argument(metavar="FILE_OR_FOLDER...", help="Texts and tables.")],
    output: Annotated[Path, Option(help="The folder to write to.")],
    min_documents: Annotated[int, Option(min=1, help="That have to define a sense.")] = 2,
    min_senses: Annotated[int, Option(min=1, help="That an acronym has to have.")] = 2,
    columns: ColumnNames = None,
    public: Public = False,
) -> None:
    """Make a dictionary and labelled examples from the definitions in your documents."""
    from adbench.mining import mine as mining

    print(
        mining.mine(paths, output, parse_named(columns), min_documents, min_senses, public=public)
    )


def _print_json(found: Iterable[Expansion]) -> None:
    """Print one JSON array, an acronym at a time."""
    opening = "["
    for expansion in found:
        print(opening, json.dumps(asdict(expansion)), sep="\n", end="", flush=True)
        opening = ","
    print("[]" if opening == "[" else "\n]")


def _print_for_people(found: Iterable[Expansion]) -> None:
    each = None
    for each in found:
        why = "defined in the text" if each.source == "text" else f"{each.score:.3f}"
        why = why if each.alternatives or each.source == "text" else "its only sense"
        print(f"{each.span[0]}-{each.span[1]} {each.text}: {each.expansion} ({why})")
        for other in each.alternatives[:ALTERNATIVES_SHOWN] if each.source == "model" else ():
            print(f"    or {other.expansion} ({other.score:.3f})")
    if each is None:
        print("The text has none of the dictionary's acronyms.", file=sys.stderr)
