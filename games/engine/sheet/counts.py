"""Checks whether a hand's counts could have come from play."""

from collections.abc import Iterable, Mapping, Sequence

from games.engine.decks import Deck, deck_for
from games.engine.errors import RuleError
from games.engine.house import name_in_sentence
from games.engine.rules import Category, Hand, Kind, Rules
from games.engine.scoring import Counts, items_in
from games.engine.sheet.groups import groups_in
from games.engine.sheet.shape import check_count_shape
from salad_league.core.i18n import gettext as _


def check_counts(rules: Rules, players: int, hand_number: int, counts: Counts) -> None:
    check_count_shape(rules, players, hand_number, counts)
    hand, deck = rules.hand(hand_number), deck_for(rules, players)
    try:
        for category in hand.categories:
            _check_sum(category, deck, counts[category.key])
        for seat in range(players):
            taken = {key: row[seat] for key, row in counts.items()}
            _check_fit(hand, deck, seat, taken)
            _check_overlaps(hand, deck, seat, taken)
    except RuleError as error:
        raise error.at(hand=hand_number) from None


def _check_sum(category: Category, deck: Deck, row: Sequence[int]) -> None:
    found, items = sum(row), items_in(category, deck)
    if found == items:
        return
    if items == 1 and found == 0:
        message = _("Nobody has the %(name)s; somebody must have taken it.")
    elif items == 1:
        message = _("The %(name)s is counted %(found)d times; there is only one.")
    elif len(category.cards) == 1:
        message = _("The copies of the %(name)s add up to %(found)d; there are %(items)d.")
    else:
        message = _("The %(name)s add up to %(found)d; there are %(items)d.")
    facts = {"name": name_in_sentence(category), "found": found, "items": items}
    raise RuleError("wrong_sum", message % facts, category=category.key)


def _check_fit(hand: Hand, deck: Deck, seat: int, taken: Mapping[str, int]) -> None:
    """Checks that whatever a seat took fits in its tricks, where the hand counts those."""
    tricks = next((taken[each.key] for each in hand.categories if each.kind is Kind.TRICKS), None)
    if tricks is None:
        return
    ends = [each for each in hand.categories if each.kind in (Kind.FIRST_TRICK, Kind.LAST_TRICK)]
    if sum(taken[each.key] for each in ends) > tricks:
        raise _does_not_fit([each for each in ends if taken[each.key]], seat, tricks, taken)
    for group in groups_in(hand, deck):
        if group.count(taken) > group.most_in[tricks * deck.players]:
            raise _does_not_fit(group.categories, seat, tricks, taken)


def _does_not_fit(
    categories: Sequence[Category], seat: int, tricks: int, taken: Mapping[str, int]
) -> RuleError:
    if tricks == 0:
        message = _("%(who)s took no tricks, so cannot have %(items)s.")
    elif tricks == 1:
        message = _("%(who)s took one trick, which cannot hold %(items)s.")
    else:
        message = _("%(who)s took %(tricks)d tricks, which cannot hold %(items)s.")
    facts = {"tricks": tricks, "items": _listed(categories, taken)}
    return RuleError.of_seat("does_not_fit", message, facts, seat, category=categories[0].key)


def _check_overlaps(hand: Hand, deck: Deck, seat: int, taken: Mapping[str, int]) -> None:
    """Checks categories that overlap, since a card counts in each: a heart is a red card too."""
    for group in groups_in(hand, deck):
        for other, outside in group.outside:
            least = group.count(taken) - outside
            if taken[other.key] < least:
                message = _(
                    "%(who)s has %(items)s, so the count of %(name)s "
                    "must be at least %(least)d, not %(found)d."
                )
                facts = {
                    "items": _listed(group.categories, taken),
                    "name": name_in_sentence(other),
                    "least": least,
                    "found": taken[other.key],
                }
                raise RuleError.of_seat("counts_disagree", message, facts, seat, category=other.key)


def _listed(categories: Iterable[Category], taken: Mapping[str, int]) -> str:
    return " + ".join(f"{name_in_sentence(each)} ({taken[each.key]})" for each in categories)
