"""Cut names and descriptions into words that can be compared."""

import re
from functools import lru_cache

from rental_demo.base.text import fold

WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[\u0e00-\u0eff]{1,4}|[^\W_\u3040-\u9fff\u0e00-\u0eff]+")
FILLER = {"a", "an", "the", "this", "tool", "for", "of"}
# These explain little, yet tell "copy to" from "copy from".
LINKS = {"all", "to", "in", "on", "from"}
SYNONYMS = {
    "search": "find", "lookup": "find", "fetch": "get", "retrieve": "get", "show": "get",
    "remove": "delete", "edit": "update", "modify": "update", "idx": "index",
}  # fmt: skip


def all_words(text: str) -> list[str]:
    """'getUser_v2' -> ['get', 'user', 'v2']. A script with no spaces is cut into short runs."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return WORD.findall(fold(spaced))


def words(text: str) -> list[str]:
    return [SYNONYMS.get(word, word) for word in all_words(text) if word not in FILLER]


@lru_cache(maxsize=256)
def stems(text: str) -> frozenset[str]:
    """The first letters are enough to see that "Lists" repeats "list"."""
    return frozenset(word.removesuffix("s")[:5] for word in words(text) if word not in LINKS)
