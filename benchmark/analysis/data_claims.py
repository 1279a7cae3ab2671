"""The paper's statements about SciAD (its sections 5.1.3 and 6.1), counted again."""

from collections import Counter
from statistics import fmean

from benchmark.analysis.published import published
from benchmark.analysis.results import Claim
from benchmark.data.answer_key import AnswerKey


def judge_data_claims(key: AnswerKey) -> list[Claim]:
    counted = _count(key)
    claims = []
    for name, quoted in published().contextad.statistics.items():
        statement = f"{name[0].upper()}{name[1:]}: {quoted:,}"
        if name not in counted:
            evidence = "This profile does not read that SciAD file."
            claims.append(Claim(statement=statement, verdict="not tested", evidence=evidence))
            continue
        count, remark = counted[name]
        claims.append(
            Claim(
                statement=statement,
                verdict="supported" if count == quoted else "contradicted",
                evidence=f"Counted {count:,}{remark}.",
            )
        )
    return claims


def _count(key: AnswerKey) -> dict[str, tuple[int, str]]:
    def sciad_name(role: str) -> str | None:
        checksum = key.checksums.get(role, "")
        files = published().sciad_files.items()
        return next((name for name, start in files if checksum.startswith(start)), None)

    if sciad_name("dictionary") != "diction.json":
        return {}
    sizes = [acronym.own for acronym in key.acronyms.values()]

    def between(fewest: int, most: int) -> int:
        return sum(fewest <= size <= most for size in sizes)

    counts = {
        "acronyms in the dictionary": (len(sizes), ""),
        "senses per acronym, rounded": (round(fmean(sizes)), f" ({fmean(sizes):.2f})"),
        "fewest senses of an acronym": (min(sizes), ""),
        "most senses of an acronym": (max(sizes), ""),
        "acronyms with fewer than 5 senses": (between(0, 4), f"; {between(0, 5)} have at most 5"),
        "acronyms with 6 to 10 senses": (between(6, 10), ""),
        "acronyms with 11 to 15 senses": (between(11, 15), ""),
        "acronyms with more than 20 senses": (
            between(21, max(sizes)),
            f"; {between(16, max(sizes))} have more than 15",
        ),
    }
    from_train_file = (
        ["train"]
        + ([] if "validation" in key.checksums else ["validation"])
        + ([] if "test" in key.checksums else ["test"])
    )
    for role, splits in (("train", from_train_file), ("test", ["test"])):
        if file := sciad_name(role):
            uses = sum(map(key.uses, splits), Counter())
            counts[f"examples in {file}"] = (uses.total(), "")
            counts[f"pairs in {file}"] = (sum(key.pairs(split) for split in splits), "")
            counts |= {f"examples of {acronym} in {file}": (n, "") for acronym, n in uses.items()}
    return counts
