"""A study as the parameters, metrics and files that an experiment tracker takes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from benchmark.analysis.run_names import FUSED, TOWERS
from benchmark.core.metrics import Metrics
from benchmark.core.run_files import TrainingRecord
from benchmark.report.study import Study

Curves = dict[str, list[tuple[int, float]]]
_REPORT_SUFFIXES = (".md", ".html", ".tex", ".csv", ".png", ".pdf")
_LONGEST_VALUE = 5_000


@dataclass(frozen=True)
class TrackerEntry:
    name: str
    parameters: dict[str, str]
    tags: dict[str, str]
    metrics: Curves = field(default_factory=dict)
    artifacts: list[Path] = field(default_factory=list)


def tracker_entries(study: Study) -> Iterator[TrackerEntry]:
    for name in study.results.runs:
        yield _run(study, name)
    for encoder in study.store.retrained_encoders:
        for tower in TOWERS:
            for num in study.key.nums:
                yield _retrained(study, f"{tower}-{encoder}", num)
    files = [
        file
        for file in sorted(study.store.folder.iterdir())
        # The error browser quotes the data, which must not reach a shared server.
        if (file.suffix in _REPORT_SUFFIXES and file.stem != "errors") or file.stem == "metrics"
    ]
    yield TrackerEntry("report", {}, _data_tags(study, "report"), artifacts=files)


def _run(study: Study, name: str) -> TrackerEntry:
    result = study.results.runs[name]
    log = TrackerEntry(name, {}, _data_tags(study, "run"), _sweep("test", {0: result.metrics}))
    log.metrics.update(_sweep("sensitivity_test", result.padded))
    log.metrics.update(_sweep("sensitivity_validation", result.padded_validation))
    log.metrics.update(_sweep("scalability_test", result.retrained))
    if name in study.store.external:
        return log
    log.metrics["test_f1_by_seed"] = list(
        zip(study.store.seeds_of(name), result.f1_by_seed, strict=True)
    )
    log.metrics.update(_points("cost", result.expense.model_dump() if result.expense else {}))
    if name in study.records:
        return _with_record(log, study.records[name])
    choice = study.fusion.of_run(name)
    percents = [round(100 * weight) for weight in study.fusion.sentence_weights]
    log.metrics["validation_f1_by_alpha_percent"] = list(
        zip(percents, choice.validation_f1, strict=True)
    )
    log.metrics["test_f1_by_alpha_percent"] = list(zip(percents, choice.test_f1, strict=True))
    log.parameters.update(
        method=FUSED,
        sentence_weight=str(choice.sentence_weight),
        towers=" ".join(study.store.fusions[name]),
    )
    return log


def _retrained(study: Study, name: str, num: int) -> TrackerEntry:
    record = study.store.record(name, num)
    metrics = _sweep("test", {0: study.results.runs[name].retrained[num]})
    metrics |= _points("cost", record.fits[0].cost.model_dump())
    return _with_record(
        TrackerEntry(f"{name}-{num}", {}, _data_tags(study, "retrained"), metrics), record
    )


def _with_record(log: TrackerEntry, record: TrainingRecord) -> TrackerEntry:
    fit = record.fits[0]
    settings = {"method": record.method, "num": record.num, "seed": fit.seed}
    log.parameters.update(_flat(record.options | settings))
    facts = fit.details.model_dump(include={"revision", "device", "precision"}, exclude_none=True)
    log.tags.update(
        _flat({"model": facts, "version": record.versions, "hardware": record.hardware})
    )
    if record.recipe:
        log.tags.update(_flat({"recipe": record.recipe.digest, "commit": record.commit}))
    log.tags["data.prepared"] = record.data_hash
    log.metrics.update({_key(name): points for name, points in fit.details.curves.items()})
    return log


def _data_tags(study: Study, kind: str) -> dict[str, str]:
    data = study.key.checksums | {"prepared": study.key.data_hashes[0]}
    return _flat({"adbench": {"profile": study.profile, "kind": kind}, "data": data})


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
