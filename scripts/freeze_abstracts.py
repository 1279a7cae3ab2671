"""Mine the abstracts, and write their positions: `python -m scripts.freeze_abstracts`.

The committed positions are frozen. Running this again with a better finder makes another data set,
which needs another folder and profile.
"""

import hashlib
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from multiprocessing import Pool
from pathlib import Path

from adbench.expanding.text import Mention, mentions
from adbench.mining.labelling import Findings, Use
from benchmark.data import excerpts
from benchmark.data.senses import words_of
from benchmark.data.sources import obtain, read_source

MOST_EXAMPLES_OF_A_SENSE = 2_500
COPY_SHARE = 0.3
"""Two abstracts that share this much of their word triples are versions of one paper."""


def main(folder: Path) -> None:
    corpus = [obtain(folder, name) for name in read_source(folder).downloads]
    abstracts = dict(with_distinct_titles(corpus))
    with Pool() as pool:
        found = dict(zip(abstracts, pool.map(mentions_in, abstracts.values(), 500), strict=True))
    findings, papers = Findings(), list(without_versions(abstracts, found))
    for paper in papers:
        findings.add(paper, found[paper])
    dictionary, uses = findings.labelled(min_documents=2, min_senses=2)
    places = sense_places(dictionary, abstracts, found)
    number = {sense: row for row, sense in enumerate(places)}
    examples = [
        (*use.document.split(), start, start + len(use.text), start + use.start, row)
        for use in capped(uses)
        for start, row in [(use.offset, number.get((use.acronym, use.expansion)))]
        if row is not None
    ]
    write(folder / excerpts.SENSES_FILE, [excerpts.SENSE_COLUMNS, *places.values()])
    write(folder / excerpts.EXAMPLES_FILE, [excerpts.EXAMPLE_COLUMNS, *examples])
    print(f"{len(papers):,} papers, {len(places):,} senses, {len(examples):,} examples. Pin these:")
    for name, text in excerpts.cut_out(folder, corpus).items():
        print(f"  {name}: {hashlib.sha256(text.encode()).hexdigest()}")


def with_distinct_titles(corpus: list[Path]) -> Iterator[tuple[str, str]]:
    titles = set()
    for file_number, file in enumerate(corpus):
        for number, paper in enumerate(excerpts.papers_in(file)):
            if paper.get("abstract") and (title := "".join(words_of(paper["title"]))) not in titles:
                titles.add(title)
                yield f"{file_number} {number}", excerpts.text_of(paper)


def mentions_in(abstract: str) -> list[Mention]:
    return list(mentions([abstract], {}))


def without_versions(abstracts: dict[str, str], found: dict[str, list[Mention]]) -> Iterator[str]:
    """The papers, less those that reword an earlier one, as a conference's does a workshop's."""
    papers_with = defaultdict[int, list[str]](list)
    for paper, abstract in abstracts.items():
        words = words_of(abstract) if found[paper] else []
        triples = set(map(hash, zip(words, words[1:], words[2:], strict=False)))
        shared = Counter(other for triple in triples for other in papers_with[triple][:20])
        if max(shared.values(), default=0) <= COPY_SHARE * len(triples):
            for triple in triples:
                papers_with[triple].append(paper)
            yield paper


def sense_places(
    dictionary: dict[str, list[str]], abstracts: dict[str, str], found: dict[str, list[Mention]]
) -> dict[tuple[str, str], tuple[object, ...]]:
    """Where each sense is written out. One that only stands in markup is left out."""
    places: dict[tuple[str, str], tuple[object, ...]] = {}
    for paper, own in found.items():
        for mention in own:
            acronym, sense = mention.sentence[slice(*mention.span)], mention.defined_as or ""
            if sense in dictionary.get(acronym, ()) and mention.written.startswith(acronym):
                at, written = mention.span_in_text[0], re.search(re.escape(sense), abstracts[paper])
                if written:
                    place = (*paper.split(), at, at + len(acronym), *written.span())
                    places.setdefault((acronym, sense), place)
    kept = {a: [s for s in senses if (a, s) in places] for a, senses in dictionary.items()}
    return {(a, s): places[a, s] for a, senses in kept.items() if senses[1:] for s in senses}


def capped(uses: list[Use]) -> list[Use]:
    """The uses of each sense in papers that are drawn by lot, until the sense has enough."""
    counts, kept = Counter[tuple[str, str]](), set()
    for use in sorted(uses, key=lambda use: hashlib.sha256(use.document.encode()).digest()):
        counts[use.acronym, use.expansion] += 1
        if counts[use.acronym, use.expansion] <= MOST_EXAMPLES_OF_A_SENSE:
            kept.add(use)
    return [use for use in uses if use in kept]


def write(file: Path, rows: Iterable[Iterable[object]]) -> None:
    file.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "data/abstracts"))
