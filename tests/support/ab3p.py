"""How well `predict` finds definitions in the Ab3P gold set.

The rules were developed on the abstracts with an even PubMed id. The others are held out.
"""

import re
from xml.etree import ElementTree

from adbench.expanding.text import mentions


def plain(text):
    return re.sub(r"[\W_]", "", text.casefold()).removesuffix("s")


def abstracts(file, half):
    """Each one's text, and its pairs of short and long form."""
    for document in ElementTree.parse(file).iter("document"):
        if int(document.findtext("id")) % 2 == ("development", "held out").index(half):
            texts = {each.get("id"): each.findtext("text") for each in document.iter("annotation")}
            roles = (
                {n.get("role"): texts[n.get("refid")] for n in r.iter("node")}
                for r in document.iter("relation")
            )
            text = "\n\n".join(passage.findtext("text") for passage in document.iter("passage"))
            yield text, {(plain(pair["ShortForm"]), plain(pair["LongForm"])) for pair in roles}


def found_in(text):
    return {(plain(each.written), plain(each.defined_as)) for each in mentions([text], {})}


def scores(file, *halves):
    right = given = wanted = 0
    for text, gold in (each for half in halves for each in abstracts(file, half)):
        found = found_in(text)
        right, given, wanted = right + len(found & gold), given + len(found), wanted + len(gold)
    figures = {
        "precision": right / given,
        "recall": right / wanted,
        "f1": 2 * right / (given + wanted),
    }
    return {name: round(100 * value, 1) for name, value in figures.items()}
