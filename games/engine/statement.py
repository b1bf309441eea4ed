"""Lays out any rules for people to read, with our own rulings marked."""

from dataclasses import dataclass

from games.engine.card_words import describe_cards
from games.engine.decks import deck_for
from games.engine.house import name_of
from games.engine.rules import Category, DeckPlan, Hand, Kind, Rules
from games.engine.schemes import plans_of
from games.engine.scoring import plain_hand_total, sweep_in, value_in
from salad_league.core.i18n import gettext as _

# The sizes at which the published rules give no list of cards, so that ours stands in.
_OUR_SIZES = {"standard": (9, 10, 11, 12), "low-cards": (7,), "black-first": (3, 5, 6, 7)}
_OUR_PLANS = frozenset(
    plan for key, sizes in _OUR_SIZES.items() for plan in plans_of(key) if plan.players in sizes
)


@dataclass(frozen=True, slots=True)
class Cost:
    """Holds a hand's line. `name` is empty if the hand's says it, `counted` if another hand's."""

    name: str
    counted: str
    value: int
    each: bool


@dataclass(frozen=True, slots=True)
class StatedHand:
    name: str
    costs: tuple[Cost, ...]
    ours: bool


@dataclass(frozen=True, slots=True)
class StatedTable:
    plan: DeckPlan
    cards_each: int
    hand_totals: tuple[int, ...]
    ours: bool

    @property
    def total(self) -> int:
        return sum(self.hand_totals)


@dataclass(frozen=True, slots=True)
class Statement:
    name: str
    hands: tuple[StatedHand, ...]
    tables: tuple[StatedTable, ...]
    has_combined: bool
    dampening: int | None  # None unless some hand is dampened
    sweep: int | None
    dampened_sweep: int | None


def state_rules(rules: Rules) -> Statement:
    combined = next((hand for hand in rules.hands if hand.combined), None)
    dampened = combined if rules.dampened else None
    return Statement(
        name=name_of(rules),
        hands=tuple(_hand(rules, hand) for hand in rules.hands),
        tables=tuple(_table(rules, plan) for plan in rules.decks),
        has_combined=combined is not None,
        dampening=rules.dampening if dampened else None,
        sweep=rules.sweep,
        dampened_sweep=sweep_in(rules, dampened) if dampened else None,
    )


def what_counts(category: Category) -> str:
    match category.kind:
        case Kind.CARDS:
            return describe_cards(category.cards)
        case Kind.TRICKS:
            return _("every trick")
        case Kind.FIRST_TRICK:
            return _("the first trick")
        case Kind.LAST_TRICK:
            return _("the last trick")


def _hand(rules: Rules, hand: Hand) -> StatedHand:
    costs = tuple(_cost(rules, hand, category) for category in hand.categories)
    return StatedHand(name_of(hand), costs, ours=hand.combined and rules.key == "medium2")


def _cost(rules: Rules, hand: Hand, category: Category) -> Cost:
    homes = [h for h in rules.hands if h.categories == (category,) and h.name == category.name]
    return Cost(
        name="" if hand in homes else name_of(category),
        counted="" if homes and hand not in homes else what_counts(category),
        value=value_in(rules, hand, category),
        each=category.kind is Kind.TRICKS or len(category.cards) > 1,
    )


def _table(rules: Rules, plan: DeckPlan) -> StatedTable:
    numbers = range(1, len(rules.hands) + 1)
    totals = tuple(plain_hand_total(rules, plan.players, number) for number in numbers)
    return StatedTable(plan, deck_for(rules, plan.players).cards_each, totals, plan in _OUR_PLANS)
