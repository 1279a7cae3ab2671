"""Stored results that are made up to have a known answer."""

from benchmark.analysis.analysis_params import EvaluationSettings
from benchmark.analysis.evaluation import evaluate
from benchmark.analysis.fusion import choose_weights
from benchmark.analysis.judge import Judge
from benchmark.analysis.score_reader import ScoreReader
from benchmark.core.prepared import SCORED_SPLITS, Row
from benchmark.core.recipe import Recipe
from benchmark.core.run_files import Details, Fit, ScoreSet, StoredScores, TrainingRecord, Usage
from benchmark.data.answer_key import KEY_FILE, make_answer_key
from benchmark.data.data_params import SplitSettings
from benchmark.data.padding import AddedSense
from benchmark.report.report_params import ReportSettings
from benchmark.report.study import Study

SIZE, NUMS = 300, (3, 4)
HOSTILE = "=1+1 <script>hit()</script> a|b _c_ 5% $x$ [y](z) \\input{x} & 字"
DICTIONARY = {acronym: [f"{acronym} first", f"{acronym} second"] for acronym in "ABCDE"}
ADDED = {a: [AddedSense(f"{a} 3", "glossary"), AddedSense(f"{a} 4", "composed")] for a in "ABCDE"}
COST = Usage(
    train_seconds=8,
    train_cpu_seconds=4,
    score_seconds=2,
    score_cpu_seconds=1,
    scored_examples=2 * SIZE,
    peak_memory_mb=100,
)


def rows(split):
    """The gold sense is always the first. Ten sentences stand in every split."""
    acronyms = ["ABCDE"[number % 5] for number in range(SIZE)]
    return [
        Row(f"{split}-{n}", f"{acronym} {n} {split * (n >= 10)}", (0, 1), DICTIONARY[acronym][0])
        for n, acronym in enumerate(acronyms)
    ]


def wrong_on(count, *, fooled_by_padding=0):
    """Errs on the first `count` examples. At Num = 4, the last ones go to an added sense."""
    return lambda split, n: [float(n >= count), 0.5, 0.0, 2.0 * (n >= SIZE - fooled_by_padding)]


def wrong_after(start, count):
    """Errs on `count` examples, and on none of the first `start`."""
    return lambda split, n: wrong_on(0 if n < start else start + count)(split, n)


def make_judge(
    folder,
    runs,
    retrained=None,
    variants=None,
    spread=0,
    is_own=False,
    featured=(),
    unpadded=(),
    **records,
):
    """`runs` maps names to functions from a split and an example's number to its four scores.

    A list of such functions gives one for each seed. `records` has, by run, what its record says
    beyond the usual: `method`, `options`, `curve`, `share` or `parameters`. `spread` is that of
    the seeds, and `is_own` makes it the paper's own setting.
    """
    splits = {split: rows(split) for split in ("train", *SCORED_SPLITS)}
    hashes = dict.fromkeys((0, *NUMS), "hash")
    facts = {"data_hashes": hashes, "origins": [], "checksums": {}}
    (key := make_answer_key(splits, DICTIONARY, ADDED, None, **facts)).write(folder / KEY_FILE)
    runs = {name: each if isinstance(each, list) else [each] for name, each in runs.items()}
    for name, scores in runs.items():
        _store(folder / "runs/train" / name, scores, 0, **records.get(name, {}))
        _store(folder / "runs/sensitivity" / name, scores[:1], max(NUMS))
        for num in NUMS if retrained else ():
            _store(folder / "runs/scalability" / f"{name}-{num}", [retrained], num)
    store = ScoreReader(
        folder,
        key,
        padded=[name for name in runs if name not in unpadded],
        retrained=list(runs) if retrained else [],
        featured=featured,
        run_seeds={name: list(range(len(scores))) for name, scores in runs.items()},
        variants=variants,
    )
    fusion = choose_weights(store, [0.0, 0.9, 1.0])
    return Judge(store, fusion, EvaluationSettings(resamples=500, seed_spread=spread), is_own)


def make_study(judge, title="Made up", pages=(), **settings):
    settings = ReportSettings(title=title, data=title, caveat=title, **settings)
    return Study(
        "test",
        settings,
        SplitSettings(seed=0),
        judge.store,
        judge.fusion,
        evaluate(judge),
        pages=pages,
    )


def corrected_p(results, *pair):
    return next(x.p_value for x in results.comparisons if {x.better, x.worse} == set(pair))


def _store(
    folder,
    by_seed,
    num,
    method="made up",
    options=None,
    curve=(),
    share=1.0,
    parameters=10**6,
    **more,
):
    def part(split, seed):
        scores = {f"{split}-{n}": by_seed[seed](split, n)[: max(num, 2)] for n in range(SIZE)}
        return ScoreSet(split=split, seed=seed, num=num, data_hash="hash", scores=scores)

    seeds = range(len(by_seed))
    sets = [part(split, seed) for seed in seeds for split in SCORED_SPLITS]
    StoredScores(sets=sets).write(folder / "scores.json")
    curves = {"validation_accuracy": list(enumerate(curve, 1))}
    details = Details(device="cpu", parameters=parameters, curves=curves, best_step=1, **more)
    TrainingRecord(
        method=method,
        options=options or {},
        num=num,
        data_hash="hash",
        fits=[Fit(seed=seed, cost=COST, details=details) for seed in seeds],
        hardware="",
        versions={},
        recipe=Recipe(method=method, train_share=share),
    ).write(folder / "run.json")
