"""What is in a data set, and what is wrong with it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from unicodedata import normalize

from benchmark.core.documents import Record
from benchmark.core.errors import warn_once
from benchmark.core.examples import Dictionary, sentence_key
from benchmark.core.prepared import Row
from benchmark.data.columns import Named
from benchmark.data.datasets import as_listed, read_rows
from benchmark.data.dictionaries import dictionary_from_labels, read_dictionary
from benchmark.data.occurrences import is_repeated
from benchmark.data.senses import variant_key

SHOWN = 3
LEAK_STANDARD_ERRORS = 3


class Overlap(Record):
    """Examples of the audited file that share something with another file."""

    same_sentence: int
    same_acronym: int


class Order(Record):
    first_sense_is_gold: float
    by_chance: float
    gives_answer_away: bool


class Audit(Record):
    examples: int
    acronyms: int
    """The distinct acronyms of the examples."""
    pairs: int
    dictionary_acronyms: int
    dictionary_senses: int
    duplicates: int
    """Surplus copies of a sentence with the same acronym marked."""
    conflicting_labels: list[list[str]]
    """The ids of each set of copies that disagree."""
    missing_labels: list[tuple[str, str, str]]
    """The id, acronym and label of each row whose label the dictionary lacks."""
    twin_senses: list[list[str]]
    """Senses of one acronym that differ only in case, accents, plurals, hyphens or spacing."""
    overlap: dict[str, Overlap]
    order: Order
    repeated: int = 0
    """Examples whose sentence has the acronym more than once."""
    bad_rows: list[str] = []
    """What is wrong with each row that cannot be used. The other findings leave these out."""

    def __str__(self) -> str:
        order = self.order
        lines = [
            f"{self.examples:,} examples, {self.acronyms:,} acronyms, {self.pairs:,} pairs",
            f"Dictionary: {self.dictionary_acronyms:,} acronyms, {self.dictionary_senses:,} senses",
            f"Duplicates: {self.duplicates:,}",
            f"With the acronym more than once: {self.repeated:,}"
            + (" (unless the file says which is meant, the first)" if self.repeated else ""),
            _listed("Sets of copies with conflicting labels", self.conflicting_labels),
            _listed("Labels missing from the dictionary", self.missing_labels),
            _listed("Sets of variants of a sense", self.twin_senses),
            *(
                f"Overlap with {name}: {shared.same_sentence:,} examples have a sentence of it, "
                f"and {shared.same_acronym:,} an acronym"
                for name, shared in self.overlap.items()
            ),
            f"The first sense is gold in {order.first_sense_is_gold:.1f}% of examples (chance: "
            f"{order.by_chance:.1f}%)"
            + (": the dictionary's order gives the answer away" if order.gives_answer_away else ""),
        ]
        if self.bad_rows:
            rows = self.examples + len(self.bad_rows)
            lines += [f"{len(self.bad_rows):,} of {rows:,} rows cannot be used:"]
        return "\n".join([*lines, *(f"    {fault}" for fault in self.bad_rows)])


def audit_files(
    file: Path,
    dictionary_file: Path | None,
    other_splits: Sequence[Path],
    named: Named | None = None,
) -> Audit:
    faults, others = list[str](), {}
    rows = read_rows(file, named=named, faults=faults)
    if dictionary_file:
        senses = read_dictionary(dictionary_file, named, insists=False)
    else:
        senses = dictionary_from_labels(rows, file)
    rows = [as_listed(row, senses) for row in rows]
    copies = defaultdict(list)
    for row in rows:
        before_acronym = sentence_key(row.text[: row.span[0]])
        copies[sentence_key(row.text), before_acronym, row.acronym].append(row)
    listed = [row for row in rows if row.label in senses.get(row.acronym, ())]
    for other in other_splits:
        others[other] = read_rows(
            other, named=named, needs_labels=False, faults=(theirs := list[str]())
        )
        if theirs:
            warn_once(f"The overlap with {other} leaves out {len(theirs):,} rows. {theirs[0]}")
    return Audit(
        examples=len(rows),
        acronyms=len({row.acronym for row in rows}),
        pairs=sum(len(senses.get(row.acronym, ())) for row in rows),
        dictionary_acronyms=len(senses),
        dictionary_senses=sum(map(len, senses.values())),
        duplicates=len(rows) - len(copies),
        conflicting_labels=[
            [row.id for row in same] for same in copies.values() if len({r.label for r in same}) > 1
        ],
        missing_labels=[
            (row.id, row.acronym, row.label)
            for row in rows
            if row.label not in senses.get(row.acronym, ())
        ],
        twin_senses=[same for own in senses.values() for same in _variants(own)],
        overlap={str(other): _overlap(rows, found) for other, found in others.items()},
        repeated=sum(map(is_repeated, rows)),
        bad_rows=faults,
        order=_order(listed, senses),
    )


def _variants(senses: Iterable[str]) -> list[list[str]]:
    variants = defaultdict(list)
    for sense in senses:
        variants[variant_key(sense)].append(sense)
    return [same for same in variants.values() if len(same) > 1]


def _overlap(rows: Sequence[Row], other: Sequence[Row]) -> Overlap:
    sentences = {sentence_key(row.text) for row in other}
    acronyms = {normalize("NFC", row.acronym) for row in other}
    return Overlap(
        same_sentence=sum(sentence_key(row.text) in sentences for row in rows),
        same_acronym=sum(normalize("NFC", row.acronym) in acronyms for row in rows),
    )


def _order(rows: Sequence[Row], senses: Dictionary) -> Order:
    """Test whether the first sense is gold more or less often than with shuffled senses.

    An acronym's examples all move together then, which the variance allows for.
    """
    counts = {acronym: dict.fromkeys(listed, 0) for acronym, listed in senses.items()}
    for row in rows:
        counts[row.acronym][row.label] += 1
    first = expected = variance = 0.0
    for by_sense in (list(each.values()) for each in counts.values()):
        mean = sum(by_sense) / len(by_sense)
        first, expected = first + by_sense[0], expected + mean
        variance += sum((count - mean) ** 2 for count in by_sense) / len(by_sense)
    return Order(
        first_sense_is_gold=round(100 * first / max(len(rows), 1), 2),
        by_chance=round(100 * expected / max(len(rows), 1), 2),
        gives_answer_away=abs(first - expected) > LEAK_STANDARD_ERRORS * math.sqrt(variance),
    )


def _listed(title: str, findings: Sequence[Sequence[str]]) -> str:
    shown = (f"\n    {' | '.join(finding[: 2 * SHOWN])}" for finding in findings[:SHOWN])
    return f"{title}: {len(findings):,}{''.join(shown)}"
