"""Checks that house rules can be played. Stored rules pass here too, so never tighten a limit."""

import re
from collections import Counter

from games.engine.cards import PACK, is_card
from games.engine.errors import RuleError
from games.engine.fields import quoted
from games.engine.rules import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    TABLE_SIZES,
    Category,
    DeckPlan,
    Hand,
    Kind,
    Rules,
)
from games.engine.scoring import plain_total
from salad_league.core.i18n import gettext as _

# Far beyond any club's needs, and small enough to keep the sheet checks quick.
MAX_HANDS = 24
MAX_CATEGORIES = 16
MAX_VALUE = 1000
MAX_PACKS = 4
MAX_TOTAL = 100_000
MAX_NAME = 80

_KEY = re.compile(r"[a-z][a-z0-9_-]{0,39}")


def check_rules(rules: Rules) -> None:
    _check_label(rules.key, rules.name)
    _check_key(rules.deck)
    _check_range(_("The number of hands"), len(rules.hands), 1, MAX_HANDS)
    _check_range(_("The number of categories"), len(rules.categories), 1, MAX_CATEGORIES)
    _check_range(_("The cost of a sweep"), rules.sweep or 0, 0, MAX_VALUE)
    _check_range(_("The dampening"), rules.dampening, 2, MAX_VALUE)
    for category in rules.categories:
        _check_category(category)
    if len({category.key for category in rules.categories}) < len(rules.categories):
        raise _refusal(_("Two different categories have the same key."))
    for hand in rules.hands:
        _check_hand(hand)
        if rules.dampened and hand.combined:
            _check_dampening(rules, hand)
    if [plan.players for plan in rules.decks] != list(TABLE_SIZES):
        message = _("There must be one deck for each table size from %(fewest)d to %(most)d.")
        raise _refusal(message, fewest=MIN_PLAYERS, most=MAX_PLAYERS)
    for plan in rules.decks:
        _check_plan(plan)
        _check_range(_("The total of a game"), plain_total(rules, plan.players), 0, MAX_TOTAL)


def _check_category(category: Category) -> None:
    _check_label(category.key, category.name)
    _check_range(_("The value of %(name)s") % {"name": category.name}, category.value, 1, MAX_VALUE)
    if category.kind is not Kind.CARDS:
        if category.cards:
            raise _refusal(_("%(name)s counts tricks, so it lists no cards."), name=category.name)
    elif not category.cards or not all(map(is_card, category.cards)):
        raise _refusal(_("%(name)s must list the cards that it counts."), name=category.name)


def _check_hand(hand: Hand) -> None:
    _check_label(hand.key, hand.name)
    if not hand.categories:
        raise _refusal(_("The hand %(name)s scores nothing."), name=hand.name)
    if len({(each.kind, each.cards) for each in hand.categories}) < len(hand.categories):
        raise _refusal(_("The hand %(name)s scores the same thing twice."), name=hand.name)


def _check_dampening(rules: Rules, hand: Hand) -> None:
    for value in (*(category.value for category in hand.categories), rules.sweep or 0):
        if value % rules.dampening:
            message = _("Dampening would give fractions: %(value)d does not divide by %(by)d.")
            raise _refusal(message, value=value, by=rules.dampening)


def _check_plan(plan: DeckPlan) -> None:
    for field, check in (("packs", _check_packs), ("removed", _check_removed)):
        try:
            check(plan)
        except RuleError as refusal:
            raise refusal.at(players=plan.players, field=field) from None


def _check_packs(plan: DeckPlan) -> None:
    _check_range(_("The number of packs"), plan.packs, 1, MAX_PACKS)


def _check_removed(plan: DeckPlan) -> None:
    if Counter(plan.removed) - Counter(PACK * plan.packs):
        message = _("The deck for %(players)d takes out cards that its packs do not hold.")
        raise _refusal(message, players=plan.players)
    size = len(PACK) * plan.packs - len(plan.removed)
    if size % plan.players:
        message = _("The deck for %(players)d has %(size)d cards, which cannot be dealt evenly.")
        raise _refusal(message, players=plan.players, size=size)
    if size < 2 * plan.players:
        message = _("The deck for %(players)d must give each player at least two cards.")
        raise _refusal(message, players=plan.players)


def _check_label(key: str, name: str) -> None:
    _check_key(key)
    if not (name.strip() and name.isprintable() and len(name) <= MAX_NAME):
        message = _("The name of %(key)s must be one line of 1 to %(most)d characters.")
        raise _refusal(message, key=key, most=MAX_NAME)


def _check_key(key: str) -> None:
    if not _KEY.fullmatch(key):
        message = _("The key %(key)s must be a letter and up to 39 more of a-z, 0-9, _ and -.")
        raise _refusal(message, key=quoted(key))


def _check_range(what: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        message = _("%(what)s must be from %(least)d to %(most)d.")
        raise _refusal(message, what=what, least=least, most=most)


def _refusal(message: str, **facts: str | int) -> RuleError:
    return RuleError("unplayable_rules", message % facts)
