"""Reads and writes cards as people do: `10♥`, `2c`, or `2–A♣` for a run."""

import re
from collections import Counter
from collections.abc import Iterable

from games.engine.cards import RANKS, SUITS, Card, cards_of, in_order
from games.engine.errors import RuleError
from salad_league.core.i18n import gettext as _

SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))

# Phones follow a suit's symbol with a mark that asks for it to be drawn as an emoji, or as text.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤–—,;.", f"{SUITS}{SUITS}--   ", "\ufe0e\ufe0f")
_WRITTEN = re.compile(rf"([{RANKS}])(?: ?- ?([{RANKS}]))? ?([{SUITS}]) ?")


def rank_text(rank: str) -> str:
    return rank.replace("T", "10")


def faces(cards: Iterable[Card]) -> list[tuple[str, str]]:
    """Lists each card's printed rank and its suit. A suit that is there whole is one `2–A`."""
    left, runs = Counter(in_order(cards)), []
    for suit in SUITS:
        whole = Counter(cards_of(suits=suit))
        while whole <= left:
            left -= whole
            runs.append(("2–A", suit))
    return runs + [(rank_text(card[0]), card[1]) for card in left.elements()]


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(rank + SYMBOLS[suit] for rank, suit in faces(cards))


def read_cards(text: str) -> tuple[Card, ...]:
    """Reads a list of cards. A card written twice is there twice."""
    rest = " ".join(text.upper().translate(_PLAIN).replace("10", "T").split())
    cards: list[Card] = []
    while rest:
        found = _WRITTEN.match(rest)
        if found is None:
            message = _("“%(text)s” is not a card. Write the rank, then the suit: 2C, 10H or Q♠.")
            raise RuleError("unknown_card", message % {"text": _as_typed(text, rest)})
        low, high = sorted(RANKS.index(rank) for rank in (found[1], found[2] or found[1]))
        cards += cards_of(RANKS[low : high + 1], found[3])
        rest = rest[found.end() :]
    return in_order(cards)


def _as_typed(text: str, rest: str) -> str:
    """Returns the word of `text` in which the unread `rest` begins."""
    words = [word for word in re.split(r"[\s,;.]+", text) if word.translate(_PLAIN)]
    return words[-len(rest.split())][:20]
