"""Rules and positions for the bots' tests."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from games.engine.cards import PACK, cards_of, in_order
from games.engine.decks import deck_for
from games.engine.play import deal, legal_cards, play
from games.engine.presets import DECK_NAMES, PRESET_NAMES, make_rules
from games.engine.rules import TABLE_SIZES, Category, DeckPlan, Hand
from games.engine.state import GameState, HandState
from tests.games.engine.samples import house_rules, seeds, stacked_deal


def with_deck(rules, plan):
    plans = tuple(plan if each.players == plan.players else each for each in rules.decks)
    return replace(rules, deck="own", decks=plans)


def small_game(category, *held):
    """One hand of one category, with only these cards in the deck. Seat 0 leads."""
    dealt = [each.split() for each in held]
    removed = in_order(set(PACK).difference(*dealt))
    hands = tuple(hand for hand in make_rules("full").hands if hand.key == category)
    rules = replace(make_rules("full"), key="house", hands=hands)
    return one_hand(with_deck(rules, DeckPlan(len(held), 1, removed)), 1, dealt, len(held) - 1)


def one_hand(rules, number, dealt, dealer):
    dealt = tuple(map(in_order, dealt))
    return GameState(rules, len(dealt), dealer, (HandState(rules, number, dealer, dealt, dealt),))


def after(state, cards):
    for card in cards:
        state = play(state, state.turn, card)
    return state


_CLUBS = Category("clubs", "Clubs", 5, cards=frozenset(cards_of(suits="C")))
_NOTHING_TO_TAKE = replace(make_rules(deck="whole-suits"), hands=(Hand("c", "Clubs", (_CLUBS,)),))

any_rules = st.one_of(
    st.builds(
        make_rules,
        st.sampled_from(list(PRESET_NAMES)),
        st.sampled_from(list(DECK_NAMES)),
        st.booleans(),
    ),
    st.sampled_from([house_rules(), with_deck(house_rules(), DeckPlan(4, 4)), _NOTHING_TO_TAKE]),
)


@st.composite
def positions(draw):
    """Any hand of any rules at any table, stopped at a random card. Half are ripe for a sweep."""
    rules, players = draw(any_rules), draw(st.sampled_from(TABLE_SIZES))
    random = Random(draw(seeds))
    stacked = random.random() < 0.5
    dealt = stacked_deal(rules, players, random, 2) if stacked else deal(rules, players, random)
    state = one_hand(rules, random.randint(1, len(rules.hands)), dealt, random.randrange(players))
    for _ in range(random.randrange(len(deck_for(rules, players).cards))):
        state = play(state, state.turn, random.choice(legal_cards(state, state.turn)))
    return state
