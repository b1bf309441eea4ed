"""Finds names that may be one person's.

Each is filed under a few keys, so no two are ever compared unless they share one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum

from salad_league.core.text import name_key

MIN_LENGTH_FOR_A_TYPO = 6  # "Ann" and "Ian" are a letter apart too
MAX_PER_KEY = 12  # or a thousand namesakes would make half a million pairs

Words = list[str]


class Likeness(StrEnum):
    """Lists the ways in which names can be alike, the most telling first."""

    SAME = "same"
    SWAPPED = "swapped"
    SLIP = "slip"
    INITIALS = "initials"


def lookalikes(names: Mapping[int, str]) -> dict[tuple[int, int], Likeness]:
    """Returns pairs of keys of `names`, the lower first, with how they are alike."""
    words = {key: found for key in sorted(names) if (found := _words(names[key]))}
    filed: dict[object, list[int]] = defaultdict(list)
    candidates: set[tuple[int, int]] = set()
    for key, name in words.items():
        for heading in set(_headings(name)):
            candidates.update((other, key) for other in filed[heading][-MAX_PER_KEY:])
            filed[heading].append(key)
    for key, name in words.items():
        if len(name) > 1 and 1 in (len(name[0]), len(name[-1])):
            for heading in _initialled(name):
                filed[heading].append(key)
    for key, name in words.items():
        for heading in _initialled(name):
            short = filed.get(heading, [])[:MAX_PER_KEY]
            candidates.update((min(key, other), max(key, other)) for other in short if other != key)
    judged = ((pair, _likeness(words[pair[0]], words[pair[1]])) for pair in candidates)
    return {pair: likeness for pair, likeness in judged if likeness}


def _words(name: str) -> Words:
    return re.findall(r"[^\W_]+", name_key(name).replace("'", ""))


def _headings(name: Words) -> Iterator[object]:
    letters = "".join(name)
    yield letters
    yield frozenset(name)
    yield name[0], name[-1]
    if len(letters) >= MIN_LENGTH_FOR_A_TYPO:
        # Two names that are one slip apart agree once a letter is left out of either or both.
        yield from (letters[:n] + letters[n + 1 :] for n in range(len(letters)))


def _initialled(name: Words) -> list[object]:
    return [("first", name[0][0], name[-1]), ("last", name[0], name[-1][0])]


def _likeness(one: Words, other: Words) -> Likeness | None:
    letters, others = "".join(one), "".join(other)
    if letters == others:
        return Likeness.SAME
    if sorted(one) == sorted(other):
        return Likeness.SWAPPED
    if re.findall(r"\d+", letters) != re.findall(r"\d+", others):
        return None  # "Guest 1" is not "Guest 2"
    if _by_initials(one, other):
        return Likeness.INITIALS
    if _initials(one) != _initials(other):
        return None  # nor is "Ann B." a slip for "Ann C."
    long_enough = max(len(letters), len(others)) >= MIN_LENGTH_FOR_A_TYPO
    return Likeness.SLIP if long_enough and _one_slip(letters, others) else None


def _initials(name: Words) -> Words:
    return [word for word in name if len(word) == 1]


def _by_initials(one: Words, other: Words) -> bool:
    """Matches names with one part shared in full, the rest initials or dropped middle names."""
    if min(len(one), len(other)) < 2:
        return False
    ends = [(one[0], other[0]), (one[-1], other[-1])]
    if len(one) != len(other) and min(len(one), len(other)) > 2:
        return False
    pairs = [*ends, *zip(one[1:-1], other[1:-1], strict=False)]
    shared = any(a == b and len(a) > 1 for a, b in ends)
    return shared and all(a in (b, b[0]) or b == a[0] for a, b in pairs)


def _one_slip(one: str, other: str) -> bool:
    """Matches a letter that is wrong, missing or extra, or two in the wrong order."""
    common = min(len(one), len(other))
    at = next((n for n in range(common) if one[n] != other[n]), common)
    a, b = one[at:], other[at:]
    return a[1:] in (b[1:], b) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
