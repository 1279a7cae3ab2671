"""What exactly was measured, and how it departs from the paper."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from benchmark.analysis.published import published
from benchmark.core.run_files import TrainingRecord
from benchmark.report.cells import NOTHING, Cell, count
from benchmark.report.model import Block, Bullets, Paragraph, Table
from benchmark.report.names import METHOD_TITLES
from benchmark.report.study import Study

ALWAYS_DIFFERENT = (
    "The paper gives no seed, optimiser, learning rate or margin. Ours are in the profile.",
    "Alpha weighs the sentence score, as in the paper's sections 5.2 and 5.3, not its equation 7.",
    "The towers are two networks, each trained with the contrastive loss, which is halved.",
    "Binary classification is a plain cross-encoder trained here. The paper quotes Pan et al.",
    "Methods get the candidates in a shuffled order, and ties go by lot. Only the two official "
    "baselines break ties by the dictionary's order.",
)


def blocks(study: Study) -> list[Block]:
    listed = Bullets([*_deviations(study), *ALWAYS_DIFFERENT])
    deviations: list[Block] = [Paragraph("Deviations from the paper:"), listed]
    return [
        _data(study),
        _origins(study),
        _setup(study),
        *(deviations if study.tests_the_paper else []),
        Paragraph(f"The paper: {published().contextad.source}."),
    ]


def _data(study: Study) -> Table:
    origins = study.key.origins
    rows = [list(file) for origin in origins for file in origin.sha256.items()]
    credits = (f"{', '.join(o.sha256)}: {o.credit}. Licence: {o.licence}." for o in origins)
    return Table("Data", ["File", "SHA-256"], {"": rows}, " ".join(credits))


def _model(record: TrainingRecord) -> list[str]:
    source, details = next(iter(record.models), {}), record.fits[0].details
    threads = f", threads: {details.threads}" if details.device == "cpu" else ""
    threads += f", {details.trainer}" if details.trainer not in (None, "adbench") else ""
    return [
        str(source.get("model", NOTHING)),
        str(details.revision or source.get("revision") or NOTHING)[:12],
        f"{details.device}, {details.precision}{threads}" if details.device else NOTHING,
    ]


def _joined(texts: Iterable[str]) -> str:
    """What a fusion's parts say, once each."""
    return "; ".join(dict.fromkeys(text for text in texts if text != NOTHING)) or NOTHING


def _origins(study: Study) -> Table:
    def cells(record: TrainingRecord) -> list[str]:
        used = record.recipe.libraries or record.versions
        here = study.installed(used)
        others = (f"{n} {v}" for n, v in used.items() if here.get(n, v) not in (v, v.split("+")[0]))
        short_commit = re.sub(r"(?<=^\w{10})\w+", "", record.commit or "not recorded")
        made = [record.recipe.digest, short_commit, record.hardware]
        seeds = ", ".join(str(fit.seed) for fit in record.fits)
        return [*_model(record), seeds, *made, ", ".join(others) or NOTHING]

    def row(name: str, records: Iterable[TrainingRecord]) -> list[Cell]:
        run = study.results.runs.get(name)
        counts = [run.ties, getattr(run.expense, "truncated", None)] if run else [None, None]
        texts = [*map(_joined, zip(*map(cells, records), strict=True))] or [NOTHING] * 8
        return [name, *texts, *map(count, counts)]

    store, nums = study.store, study.key.nums
    retrained = filter(store.is_retrained, store.trained)
    groups = {
        "": [
            row(x, map(store.record, store.trained_parts(x)))
            for x in [*store.trained, *store.fusions]
        ],
        "Predictions made elsewhere": [row(run, []) for run in store.external],
        "Retrained": [row(f"{x}-{n}", [store.record(x, n)]) for x in retrained for n in nums],
    }
    return Table(
        "Where the scores come from",
        ["Run", "Model", "Revision", "Device", "Seeds", "Recipe", "Commit", "Machine"]
        + ["Other library versions", "Ties", "Truncated"],
        {heading: rows for heading, rows in groups.items() if rows},
        "Every score here is current, and runs/train/RUN/run.json has its recipe in full. A fusion "
        "shows what its parts have. A dirty commit had further changes. A library is named if its "
        "version was not this report's. Ties are test examples with more than one best score. "
        "Truncated ones were cut around the acronym to fit the token limit.",
        is_folded=True,
    )


def _setup(study: Study) -> Table:
    records, split, files = study.records.values(), study.split, study.key.checksums
    is_given = "test" in files and ("validation" in files or "train" not in files)
    versions = sorted({f"{name} {v}" for record in records for name, v in record.versions.items()})
    drawn = f"seed {split.seed}, by {split.keep_together}"
    rows = [
        ["Hardware", "; ".join(sorted({record.hardware for record in records}))],
        ["Versions", ", ".join(versions)],
        ["Split", "as the files give it" if is_given else drawn],
        ["Hash of the prepared splits", study.key.data_hashes[0]],
    ]
    return Table("Set-up", ["Item", "Value"], {"": rows}, prose=True)


def _deviations(study: Study) -> Iterator[str]:
    paper, sciad = published().contextad, published().sciad_files
    files = {"train": "train.json", "test": "dev.json"}
    if not all(study.key.checksums.get(role, "").startswith(sciad[f]) for role, f in files.items()):
        yield f"The data is {study.settings.data}. The paper has SciAD's train.json and dev.json."
    if "dictionary" not in study.key.checksums:
        yield "The dictionary is made of the labels in the whole training file, before its split."
    if study.key.nums:
        yield (
            "Added senses come from glossaries or are composed of real words. The paper took them "
            "from AcronymFinder, which is proprietary, and did not publish them."
        )
    ranked = {run: x for run, x in study.records.items() if run in study.results.ranked}
    if heads := [run for run, r in ranked.items() if r.options.get("head") == "softmax"]:
        yield f"These have the softmax head, and not section 5.1.3's cosine: {', '.join(heads)}."
    if missing := [name for name in paper.table3 if name not in study.store.fused_encoders]:
        yield f"These encoders of the paper were not run: {', '.join(missing)}."
    if (retrained := study.store.retrained_encoders) and paper.best_encoder not in retrained:
        yield f"Retraining uses {', '.join(retrained)}; the paper uses {paper.best_encoder}."

    expected: dict[str, object] = paper.training | {"context_words": None, "dropout": None}
    expected |= {"freeze_word_embeddings": False, "batching": "shuffled"}
    for name, value in expected.items():
        methods = defaultdict(set)
        for record in ranked.values():
            training = record.options["training"] if record.method in METHOD_TITLES else {}
            if training.get(name, value) != value:
                methods[str(training[name]).lower().removesuffix(".0")].add(record.method)
        is_common = len(set(map(frozenset, methods.values()))) == 1
        ours = (
            own if is_common else f"{own} ({', '.join(sorted(methods[own]))})"
            for own in sorted(methods)
        )
        theirs = f"the paper has {value}" if value else "the paper sets none"
        theirs = "we assume that the paper shuffles its pairs" if name == "batching" else theirs
        if methods:
            yield f"The paper's methods run with {name} = {' or '.join(ours)}; {theirs}."
