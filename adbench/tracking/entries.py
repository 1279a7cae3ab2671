"""A study as the parameters, metrics and files that an experiment tracker takes."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from benchmark.analysis.results import METRICS_FILE, VALIDATION_FILE
from benchmark.analysis.run_names import FUSED, is_fused
from benchmark.core.metrics import Metrics
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED
from benchmark.core.run_files import RECORD_FILE, TrainingRecord, scores_file
from benchmark.data.answer_key import AnswerKey
from benchmark.report.findings import remarks_on
from benchmark.report.names import listed, readable
from benchmark.report.renderers.markdown import escape
from benchmark.report.report_params import ASSETS, ERRORS_FILE
from benchmark.report.study import Study

Curves = dict[str, list[tuple[int, float]]]
_REPORT_SUFFIXES = (".md", ".html", ".tex", ".csv", ".png", ".pdf")
_LONGEST_VALUE = 5_000
DESCRIPTION, LEADERBOARD, REPORT = "mlflow.note.content", "adbench.leaderboard", "report"


@dataclass(frozen=True)
class TrackerEntry:
    name: str
    parameters: dict[str, str]
    tags: dict[str, str]
    metrics: Curves = field(default_factory=dict)
    artifacts: list[Path] = field(default_factory=list)
    dataset: dict[str, str] = field(default_factory=dict)
    origin: str | None = None
    """A hash of the recipe, by which `track` finds the run that a stage opened."""
    parent: str = ""
    """The run that it is nested under. Those of the leaderboard have none."""
    seconds: float = 0


def tracker_entries(study: Study) -> Iterator[TrackerEntry]:
    for name in study.results.runs:
        yield _run(study, name)
    for run in filter(study.store.is_retrained, study.store.trained):
        for num in study.key.nums:
            about = f"{run}, trained again with each acronym padded to {num} senses."
            entry = replace(_entry(study, f"{run}-{num}", "retrained", about), parent=run)
            record = study.store.record(run, num)
            entry.metrics.update(final_scores({"test": study.results.runs[run].retrained[num]}))
            entry.metrics.update(_points("cost", record.fits[0].cost.model_dump()))
            yield with_record(entry, record, study.store.folder / "runs/scalability" / entry.name)
    files = [
        file
        for file in sorted(study.store.folder.iterdir())
        # The error browser quotes the data, which must not reach a shared server.
        if (file.suffix in _REPORT_SUFFIXES and file.name != ERRORS_FILE)
        or file.name in (METRICS_FILE, VALIDATION_FILE, ASSETS)
    ]
    yield replace(
        _entry(study, REPORT, REPORT, "The report's files are artifacts."), artifacts=files
    )


def starting_entry(profile: str, title: str, key: AnswerKey, name: str, kind: str) -> TrackerEntry:
    """`title` is the data set's."""
    data = key.checksums | {"prepared": key.data_hashes[UNPADDED]}
    tags = _flat({"adbench": {"profile": profile, "kind": kind}, "data": data})
    source = json.dumps({"uri": f"work/{profile}/splits"})
    dataset = {"name": title, "digest": key.data_hashes[UNPADDED], "source": source}
    return TrackerEntry(name, {}, tags, dataset=dataset)


def parameters_of(
    method: str, options: Mapping[str, Any], seeds: Sequence[int], num: int
) -> dict[str, str]:
    every = " ".join(map(str, seeds))
    return _flat({**options, "method": method, "num": num, "seed": seeds[0], "seeds": every})


def curve_name(name: str, seed: int, first_seed: int) -> str:
    return _key(name if seed == first_seed else f"{name}_seed_{seed}")


def with_record(entry: TrackerEntry, record: TrainingRecord, folder: Path) -> TrackerEntry:
    """The entry with what a training record adds. `folder` holds the record and its scores."""
    first, seeds = record.fits[0], [fit.seed for fit in record.fits]
    facts = first.details.model_dump(include={"revision", "device", "precision"}, exclude_none=True)
    tags = {"model": facts, "version": record.versions, "hardware": record.hardware}
    tags |= {"recipe": record.recipe.digest, "commit": record.commit or "none"}
    tags |= {"train_share": str(record.train_share)}
    curves = {
        curve_name(name, fit.seed, first.seed): points
        for fit in record.fits
        for name, points in fit.details.curves.items()
    }
    # MLflow shows a metric's last point, so the score of the kept weights ends its curve.
    for name, points in entry.metrics.items():
        curve = curves.get(name, [])
        curves[name] = [*curve, (curve[-1][0] + 1, points[0][1])] if curve else points
    return replace(
        entry,
        parameters=parameters_of(record.method, record.options, seeds, record.num),
        tags=entry.tags | _flat(tags) | {"data.prepared": record.data_hash},
        metrics=curves,
        artifacts=[scores_file(folder), folder / RECORD_FILE],
        origin=record.recipe.digest,
        seconds=sum(fit.cost.train_seconds for fit in record.fits),
    )


def final_scores(by_split: Mapping[str, Metrics | None]) -> Curves:
    sweeps = (_sweep(split, {0: metrics}) for split, metrics in by_split.items() if metrics)
    return {name: points for curves in sweeps for name, points in curves.items()}


def _entry(study: Study, name: str, kind: str, about: str) -> TrackerEntry:
    entry = starting_entry(study.profile, study.settings.name, study.key, name, kind)
    return replace(entry, tags=entry.tags | {DESCRIPTION: escape(about)})


def _run(study: Study, name: str) -> TrackerEntry:
    result, store, is_ranked = study.results.runs[name], study.store, name in study.runs
    about = [f"{readable(name)}, on {study.settings.data}.", remarks_on(result)]
    about += [f"It fuses {listed(store.fusions[name])}."] if name in store.fusions else []
    about += [f"It is a variant of {result.variant_of}."] if result.variant_of else []
    entry = _entry(study, name, "run", " ".join(about))
    entry = replace(entry, parent="" if is_ranked else result.variant_of or REPORT)
    entry.tags[LEADERBOARD], metrics = str(is_ranked).lower(), entry.metrics
    for split in SCORED_SPLITS:
        metrics |= _points(split, result.official(split))
    metrics |= final_scores({"test": result.metrics, "validation": result.validation})
    metrics |= _sweep("sensitivity_test", result.padded)
    metrics |= _sweep("sensitivity_validation", result.padded_validation)
    metrics |= _sweep("scalability_test", result.retrained)
    if name in store.external:
        return replace(entry, artifacts=[scores_file(store.folder / "runs/predictions" / name)])
    metrics["test_f1_by_seed"] = list(zip(store.seeds_of(name), result.f1_by_seed, strict=True))
    metrics |= _points("cost", result.expense.model_dump() if result.expense else {})
    if name in study.records:
        return with_record(entry, study.records[name], store.folder / "runs/train" / name)
    choice = study.fusion.of_run(name)
    percents = [round(100 * weight) for weight in study.fusion.sentence_weights]
    for split, curve in (("validation", choice.validation_f1), ("test", choice.test_f1)):
        if curve:  # A weight that another profile chose has none.
            metrics[f"{split}_f1_by_alpha_percent"] = list(zip(percents, curve, strict=True))
    entry.parameters.update(
        method=FUSED if is_fused(name) else "fusion",
        sentence_weight=str(choice.sentence_weight),
        towers=" ".join(store.fusions[name]),
        seeds=" ".join(map(str, store.seeds_of(name))),
    )
    return replace(entry, seconds=result.expense.train_seconds if result.expense else 0)


def _sweep(prefix: str, by_step: Mapping[int, Metrics]) -> Curves:
    curves: Curves = {}
    for step, metrics in by_step.items():
        for name, value in asdict(metrics).items():
            curves.setdefault(f"{prefix}_{name}", []).append((step, value))
    return curves


def _points(prefix: str, values: Mapping[str, float | None]) -> Curves:
    return {f"{prefix}_{name}": [(0, value)] for name, value in values.items() if value is not None}


def _flat(values: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for name, value in values.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{name}.")
        else:
            flat[_key(prefix + name)] = str(value)[:_LONGEST_VALUE]
    return flat


def _key(name: str) -> str:
    return re.sub(r"[^\w. -]", "_", name)
