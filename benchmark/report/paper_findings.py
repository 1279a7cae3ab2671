"""A sentence on what each of the paper's tables and figures shows here."""

from collections import defaultdict
from statistics import fmean

import numpy as np

from benchmark.analysis.published import published
from benchmark.analysis.run_names import FUSED, TOWERS
from benchmark.core.prepared import UNPADDED
from benchmark.report.names import METHOD_TITLES, spelled
from benchmark.report.study import Study


def table3(study: Study) -> str:
    def order(encoder: str) -> str:
        titles_by_f1 = defaultdict(list)
        for name, run in study.runs.items():
            if (method := name.removesuffix(f"-{encoder}")) in METHOD_TITLES:
                titles_by_f1[run.metrics.f1].append(_title(method))
        places = ", ".join(" tied with ".join(titles) for titles in titles_by_f1.values())
        return f"With {spelled(encoder)}, the order by F1 is {places}."

    return " ".join(map(order, study.store.full_encoders))


def figure4(study: Study) -> str:
    chosen = (
        f"{choice.sentence_weight:g} with {spelled(choice.encoder)}" for choice in study.choices
    )
    papers = published().contextad.best_alpha
    return f"Validation chooses an alpha of {' and '.join(chosen)}. The paper has {papers}."


def table4(study: Study) -> str:
    return _growth(study, "test", "test")


def figure7(study: Study) -> str:
    encoder, nums = study.padded_encoders[0], study.key.nums
    runs = study.three_methods(encoder)
    sweep = runs[FUSED].padded
    hidden = "".join(
        f" Its line hides that of {_title(tower)}, which has the same scores."
        for tower in TOWERS
        if runs[tower].padded == sweep
    )
    return (
        f"With {spelled(encoder)}, ContextAD's F1 goes from {sweep[nums[0]].f1:.1f} at Num = "
        f"{nums[0]} to {sweep[nums[-1]].f1:.1f} at Num = {nums[-1]}. In the paper it moves by "
        f"under {published().contextad.largest_f1_range:g} points.{hidden}"
    )


def table5(study: Study) -> str:
    def steadiest(encoder: str) -> str:
        ranges = {
            _title(method): np.ptp([metrics.f1 for metrics in run.padded.values()])
            for method, run in study.three_methods(encoder).items()
        }
        titles = [title for title, width in ranges.items() if width == min(ranges.values())]
        return f"{' and '.join(titles)} with {spelled(encoder)}"

    found = ", and ".join(map(steadiest, study.padded_encoders))
    return f"The smallest range of F1 is that of {found}. In the paper it is ContextAD's."


def table6(study: Study) -> str:
    return _growth(study, "train", "training")


def figure8(study: Study) -> str:
    encoder = study.store.retrained_encoders[0]
    run = study.three_methods(encoder)[FUSED]
    gain = fmean(run.retrained[num].f1 - run.padded[num].f1 for num in run.retrained)
    masked = fmean(each.f1 for each in run.masked.values()) - run.f1_by_seed[0]
    return (
        f"With {spelled(encoder)}, retraining changes ContextAD's F1 by {gain:+.1f} on average. "
        f"With the added senses masked at test time, it changes it by {masked:+.1f}. The paper "
        "finds no gain."
    )


def _growth(study: Study, split: str, title: str) -> str:
    num = study.key.nums[-1]
    before, after = (study.key.pairs(split, each) for each in (UNPADDED, num))
    return f"Padding to Num = {num} takes the {title} set from {before:,} pairs to {after:,}."


def _title(method: str) -> str:
    return "ContextAD" if method == FUSED else METHOD_TITLES[method].lower()
