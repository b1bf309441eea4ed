"""Records a game as JSON: its rules, deals and plays, from which everything else follows."""

from collections.abc import Sequence
from typing import Any

from games.engine.cards import Card
from games.engine.errors import RuleError
from games.engine.fields import Field
from games.engine.play import new_game, play, start_hand
from games.engine.presets import is_preset, make_rules
from games.engine.rules import Rules, check_players
from games.engine.serial import rules_from_data, rules_to_data
from games.engine.state import GameState
from salad_league.core.i18n import gettext as _


def to_record(state: GameState) -> dict[str, Any]:
    """Records the whole game so far. It shows every seat's cards."""
    rules = state.rules
    return {
        "rules": rules.key if is_preset(rules) else rules_to_data(rules),
        "deck": rules.deck,
        "dampened": rules.dampened,
        "players": state.players,
        "dealer": state.dealer,
        "hands": [
            {"deal": [list(held) for held in hand.deal], "plays": list(hand.plays)}
            for hand in state.hands
        ],
    }


def replay(record: object) -> GameState:
    """Plays a record through the checked moves. Whatever is wrong with it raises RuleError."""
    root = Field(record, "bad_record")
    rules, players = _rules(root), root["players"].number()
    check_players(players)
    if root["dealer"].number() not in range(players):
        raise root["dealer"].refusal(_("%(path)s must be a seat counted from 0, not %(found)s."))
    state = new_game(rules, players, root["dealer"].number())
    for number, hand in enumerate(root["hands"].each(lambda hand: hand), 1):
        if state.current:
            message = _("This hand was not played out, yet another follows it.")
            raise RuleError("hand_unfinished", message, hand=state.current.number)
        try:
            state = start_hand(state, hand["deal"].each(Field.cards))
            state = _play_all(state, hand["plays"].cards())
        except RuleError as error:
            raise error.at(hand=number) from None
    return state


def outcome(state: GameState) -> dict[str, Any]:
    """Returns the scores as JSON. A hand still under way is named, but not scored."""
    data: dict[str, Any] = {
        "hands": [
            {
                "winners": list(hand.winners),
                "counts": {key: list(row) for key, row in hand.counts.items()},
                "points": list(hand.points),
            }
            for hand in state.finished_hands
        ],
        "totals": list(state.totals),
    }
    if state.current:
        data["unfinished"] = {"hand": state.current.number, "plays": len(state.current.plays)}
    return data


def _rules(root: Field) -> Rules:
    if not isinstance(root["rules"].value, dict):
        return make_rules(
            root["rules"].text(),
            root["deck"].text() if root.has("deck") else "standard",
            root.has("dampened") and root["dampened"].flag(),
        )
    rules = rules_from_data(root["rules"].value, root["rules"].path)
    disagrees = _("%(path)s is %(found)s, but the record's rules say otherwise.")
    if root.has("deck") and root["deck"].text() != rules.deck:
        raise root["deck"].refusal(disagrees)
    if root.has("dampened") and root["dampened"].flag() != rules.dampened:
        raise root["dampened"].refusal(disagrees)
    return rules


def _play_all(state: GameState, cards: Sequence[Card]) -> GameState:
    for number, card in enumerate(cards, 1):
        if (seat := state.turn) is None:
            raise RuleError("too_many_plays", _("Every card has been played."), play=number)
        try:
            state = play(state, seat, card)
        except RuleError as error:
            raise error.at(play=number) from None
    return state
