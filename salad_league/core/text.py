"""Normalises text as people type it."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

# What Unicode does not take apart into a plain character and an accent. salad.js has the same.
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ŧ": "t", "ŋ": "n"}  # noqa: RUF001
    | {"æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("\u2018\u2019\u201b\u02b9\u02bb\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)


def tidy(text: str) -> str:
    """Makes one line with single spaces and composed accents, so that equal names compare equal."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """Folds a name for every search, match and sort.

    Case, accents, letters such as ø and ß, and the shape of an apostrophe or a hyphen are dropped.
    """
    if name.isascii():
        return " ".join(name.lower().replace("`", "'").split())
    # Twice, since NFKD turns an acute used as an apostrophe into a space, and ǿ into ø.
    letters = unicodedata.normalize("NFKD", name.translate(_PLAIN)).casefold().translate(_PLAIN)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def name_pattern(sought: str) -> str:
    """Builds a regular expression with which either database finds what `name_key` would."""
    spellings = _spellings()

    def one(letter: str) -> str:
        return f"(?:{'|'.join(map(re.escape, spellings.get(letter, [letter])))})[\u0300-\u036f]*"

    parts = re.findall("ss|ae|oe|th|.", name_key(sought))
    return "".join(one(p) if len(p) == 1 else f"(?:{one(p)}|{one(p[0])}{one(p[1])})" for p in parts)


@cache
def _spellings() -> dict[str, list[str]]:
    """Lists the characters that fold to each key."""
    found = defaultdict(list)
    for character in map(chr, range(0x21, 0x2300)):
        found[name_key(character)].append(character)
    return dict(found)
