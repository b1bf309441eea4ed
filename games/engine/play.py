"""Makes the moves of a game. Each gives a new state or raises a named error."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from games.engine.cards import Card, in_order, is_card, suit_of, winning_place
from games.engine.decks import Deck, deck_for
from games.engine.errors import RuleError
from games.engine.rules import Rules, check_players, check_seat
from games.engine.state import Deal, GameState, HandState, Trick
from salad_league.core.i18n import gettext as _


def new_game(rules: Rules, players: int, dealer: int = 0) -> GameState:
    check_players(players)
    check_seat(players, dealer)
    return GameState(rules, players, dealer)


def deal(rules: Rules, players: int, rng: Random) -> Deal:
    """Shuffles and shares out the deck, apart from `start_hand` so that a deal can be stored."""
    cards = list(deck_for(rules, players).cards)
    rng.shuffle(cards)
    return tuple(in_order(cards[seat::players]) for seat in range(players))


def start_hand(state: GameState, cards: Sequence[Sequence[Card]]) -> GameState:
    if state.current:
        raise RuleError("hand_unfinished", _("The hand before has not been played out."))
    if state.finished:
        raise RuleError("game_over", _("All the hands of this game have been played."))
    _check_deal(deck_for(state.rules, state.players), cards)
    dealt = tuple(map(in_order, cards))
    dealer = (state.dealer + len(state.hands)) % state.players
    hand = HandState(state.rules, len(state.hands) + 1, dealer, deal=dealt, held=dealt)
    return replace(state, hands=(*state.hands, hand))


def legal_cards(state: GameState, seat: int) -> tuple[Card, ...]:
    """Returns the different cards that a seat may play now: none when it is not its turn."""
    hand = state.current
    if hand is None or seat != hand.turn:
        return ()
    return tuple(dict.fromkeys(playable(hand.held[seat], hand.table)))


def playable(held: Sequence[Card], table: Sequence[Card]) -> Sequence[Card]:
    """Returns the cards of the suit led if any are held, or else all."""
    if not table:
        return held
    led = suit_of(table[0])
    return [card for card in held if suit_of(card) == led] or held


def play(state: GameState, seat: int, card: Card) -> GameState:
    hand = state.current
    if hand is None:
        if state.finished:
            raise RuleError("game_over", _("All the hands of this game have been played."))
        raise RuleError("not_dealt", _("The next hand has not been dealt."))
    if seat != hand.turn:
        raise RuleError("not_your_turn", _("It is another player's turn."))
    _check_card(hand, seat, card)
    return replace(state, hands=(*state.hands[:-1], _lay(hand, seat, card)))


def _lay(hand: HandState, seat: int, card: Card) -> HandState:
    kept = list(hand.held[seat])
    kept.remove(card)
    held = (*hand.held[:seat], tuple(kept), *hand.held[seat + 1 :])
    table = (*hand.table, card)
    if len(table) < hand.players:
        return replace(hand, held=held, table=table)
    trick = Trick(hand.leader, table, (hand.leader + winning_place(table)) % hand.players)
    return replace(hand, held=held, table=(), tricks=(*hand.tricks, trick))


def _check_card(hand: HandState, seat: int, card: Card) -> None:
    if not is_card(card):
        raise RuleError("unknown_card", _("A card is a rank and then a suit, such as 2C or TD."))
    if card not in hand.held[seat]:
        message = _("%(who)s does not hold %(card)s.")
        raise RuleError.of_seat("card_not_held", message, {"card": card}, seat)
    if card not in playable(hand.held[seat], hand.table):
        message = _("%(who)s can follow suit to %(led)s, and so may not play %(card)s.")
        facts = {"card": card, "led": hand.table[0]}
        raise RuleError.of_seat("must_follow_suit", message, facts, seat)


def _check_deal(deck: Deck, cards: Sequence[Sequence[Card]]) -> None:
    if [len(held) for held in cards] != [deck.cards_each] * deck.players:
        message = _("The deal must give %(each)d cards to each of %(players)d players.")
        raise RuleError("bad_deal", message % {"each": deck.cards_each, "players": deck.players})
    dealt = Counter(card for held in cards for card in held)
    if missing := Counter(deck.cards) - dealt:
        message = _("The deal is not the deck in use: it lacks %(cards)s.")
        raise RuleError("bad_deal", message % {"cards": " ".join(missing.elements())})
