"""Describes any set of cards in words: "every heart", "the jacks and queens"."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from games.engine.cards import PACK, RANKS, SUITS, Card, cards_of, in_order
from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import gettext_noop, pgettext

# One of them, and several.
_RANKS = {
    "2": (gettext_noop("two"), gettext_noop("twos")),
    "3": (gettext_noop("three"), gettext_noop("threes")),
    "4": (gettext_noop("four"), gettext_noop("fours")),
    "5": (gettext_noop("five"), gettext_noop("fives")),
    "6": (gettext_noop("six"), gettext_noop("sixes")),
    "7": (gettext_noop("seven"), gettext_noop("sevens")),
    "8": (gettext_noop("eight"), gettext_noop("eights")),
    "9": (gettext_noop("nine"), gettext_noop("nines")),
    "T": (gettext_noop("ten"), gettext_noop("tens")),
    "J": (gettext_noop("jack"), gettext_noop("jacks")),
    "Q": (gettext_noop("queen"), gettext_noop("queens")),
    "K": (gettext_noop("king"), gettext_noop("kings")),
    "A": (gettext_noop("ace"), gettext_noop("aces")),
}
# As in "the two of clubs".
_SUITS = {
    "C": gettext_noop("clubs"),
    "D": gettext_noop("diamonds"),
    "H": gettext_noop("hearts"),
    "S": gettext_noop("spades"),
}
_COLOURS = {
    "DH": (gettext_noop("every red card"), gettext_noop("the red %(ranks)s")),
    "CS": (gettext_noop("every black card"), gettext_noop("the black %(ranks)s")),
}
_FEW = 3  # more cards than this are named by suit, and more ranks in a row as a run


def card_name(card: Card) -> str:
    return _of_suit(_(_RANKS[card[0]][0]), card[1])


def describe_cards(cards: Iterable[Card]) -> str:
    """Describes the set by what it holds or by what it lacks, whichever is shorter."""
    held = set(cards)
    if not held:
        return _("no cards")
    if not (lacking := set(PACK) - held):
        return _("every card")
    by_lack = _("every card except %(cards)s") % {"cards": _describe(lacking)}
    return min(_describe(held), by_lack, key=len) if len(held) > len(lacking) else _describe(held)


def _describe(held: set[Card]) -> str:
    suits = "".join(suit for suit in SUITS if held.issuperset(cards_of(suits=suit)))
    parts = [_whole_suits(suits)] if suits else []
    left = held.difference(cards_of(suits=suits))
    across = {SUITS: _("the %(ranks)s")} | {pair: _(words[1]) for pair, words in _COLOURS.items()}
    for group, phrase in across.items():
        whole = (rank for rank in RANKS if held.issuperset(cards_of(rank, group)))
        if ranks := "".join(rank for rank in whole if left.intersection(cards_of(rank, group))):
            parts.append(phrase % {"ranks": _ranks(ranks, plural=True)})
            left -= set(cards_of(ranks, group))
    if len(left) > _FEW:
        for suit, run in groupby(in_order(left), key=lambda card: card[1]):
            parts.append(_of_suit(_ranks("".join(card[0] for card in run), plural=False), suit))
    elif left:
        parts.append(_listed([card_name(card) for card in in_order(left)]))
    # Each part may be a list with an "and" of its own.
    return _(", plus ").join(parts)


def _whole_suits(suits: str) -> str:
    if suits in _COLOURS:
        return _(_COLOURS[suits][0])
    names = {
        "C": pgettext("every card of a suit", "club"),
        "D": pgettext("every card of a suit", "diamond"),
        "H": pgettext("every card of a suit", "heart"),
        "S": pgettext("every card of a suit", "spade"),
    }
    return _("every %(suits)s") % {"suits": _listed([names[suit] for suit in suits])}


def _of_suit(ranks: str, suit: str) -> str:
    return _("the %(ranks)s of %(suit)s") % {"ranks": ranks, "suit": _(_SUITS[suit])}


def _ranks(ranks: str, *, plural: bool) -> str:
    words = []
    for run in "".join(rank if rank in ranks else " " for rank in RANKS).split():
        names = [_(_RANKS[rank][plural]) for rank in run]
        if len(names) > _FEW:
            names = [_("%(low)s to %(high)s") % {"low": names[0], "high": names[-1]}]
        words += names
    return _listed(words)


def _listed(words: Sequence[str]) -> str:
    *most, last = words
    return _("%(most)s and %(last)s") % {"most": ", ".join(most), "last": last} if most else last
