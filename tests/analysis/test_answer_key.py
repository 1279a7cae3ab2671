"""What the answer key says of the rows, and what is counted from it."""

import pytest

from benchmark.analysis.published import judge_data_claims, published
from benchmark.core.errors import BenchmarkError
from benchmark.core.prepared import SPLITS, Row
from benchmark.data.answer_key import make_answer_key

DICTIONARY, ADDED = {"RF": ["random forest", "radio frequency"]}, {"RF": []}
FACTS = {"data_hashes": {0: ""}, "origins": []}


def rows(*sentences):
    numbered = enumerate(sentences)
    return [Row(f"row-{n}", f"RF {word}", (0, 2), "random forest") for n, word in numbered]


def test_deduplicated_rows_are_found_by_id_and_sentence_or_refused():
    splits = {"train": [], "validation": [], "test": (test := rows(*"aabc"))}
    key = make_answer_key(splits, DICTIONARY, ADDED, test[1:], checksums={}, **FACTS)
    assert key.splits["test"].deduplicated == [False, True, True, True]
    with pytest.raises(BenchmarkError, match=r"2 rows .* such as row-1\. Give both files a column"):
        make_answer_key(splits, DICTIONARY, ADDED, rows(*"abc"), checksums={}, **FACTS)


def test_a_cross_validated_file_is_counted_once():
    folded = [row._replace(fold=1 + n % 2) for n, row in enumerate(rows(*"abcd"))]
    files = published().sciad_files
    checksums = {"train": files["dev.json"], "dictionary": files["diction.json"]}
    splits = dict.fromkeys(SPLITS, folded)
    key = make_answer_key(splits, DICTIONARY, ADDED, None, checksums=checksums, **FACTS)
    (claim,) = (x for x in judge_data_claims(key) if x.statement.startswith("Examples in dev"))
    assert claim.evidence == "Counted 4."
