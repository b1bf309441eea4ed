"""Puts a frame into words, for the line under the table and for a screen reader."""

from django.utils.translation import gettext as _

from games.common.queries import rules_of
from games.engine.card_words import card_name
from games.engine.cards import suit_of
from games.engine.house import name_of
from games.models import OnlineGame
from games.online.queries.frames import Frame
from games.online.queries.state import moves_a_hand


def prompt(frame: Frame) -> str:
    """Says who took the trick, and who is to play."""
    return " ".join(filter(None, (_taker(frame), _turn(frame))))


def announcement(frame: Frame) -> str:
    """Says what this step brought. Whose turn it is goes unsaid, unless it is the listener's."""
    parts = (_last_play(frame), _taker(frame), _turn(frame) if frame.my_turn else "", _score(frame))
    return " ".join(filter(None, parts))


def hand_reached(table: OnlineGame) -> str:
    """Says which hand a game has reached. It serves lists of games, so it replays nothing."""
    hands = rules_of(table.game).hands
    number = min(table.moves // moves_a_hand(table) + 1, len(hands))
    facts = {"number": number, "hands": len(hands), "name": name_of(hands[number - 1])}
    return _("Hand %(number)d of %(hands)d: %(name)s.") % facts


def _last_play(frame: Frame) -> str:
    cards = frame.taken.cards if frame.taken else frame.table
    if not cards:
        facts = {"number": frame.hand, "hands": frame.hands, "name": frame.hand_name}
        return _("Hand %(number)d of %(hands)d: %(name)s.") % facts
    leader = next(chair.position for chair in frame.chairs if chair.led)
    chair = frame.chairs[(leader + len(cards) - 1) % len(frame.chairs)]
    text = _("You: %(card)s.") if chair is frame.me else _("%(name)s: %(card)s.")
    return text % {"name": chair.name, "card": card_name(cards[-1])}


def _taker(frame: Frame) -> str:
    if frame.taken is None:
        return ""
    if frame.taken.winner == frame.seat:
        return _("You take the trick.")
    return _("%(name)s takes the trick.") % {"name": frame.chairs[frame.taken.winner].name}


def _turn(frame: Frame) -> str:
    if frame.turn is None or not frame.chairs[frame.turn].to_play:
        return ""
    if frame.turn != frame.seat:
        return "" if frame.taken else _("%(name)s to play.") % vars(frame.chairs[frame.turn])
    if not frame.table:
        return _("Your lead.")
    led = suit_of(frame.table[0])
    if not any(suit_of(face.card) == led for face in frame.cards):
        return _("Your turn: play any card.")
    return {
        "C": _("Your turn: play a club."),
        "D": _("Your turn: play a diamond."),
        "H": _("Your turn: play a heart."),
        "S": _("Your turn: play a spade."),
    }[led]


def _score(frame: Frame) -> str:
    if frame.game_over:
        totals = ", ".join(f"{chair.name} {chair.total}" for _place, chair in frame.ranking)
        return _("The game is over: %(totals)s.") % {"totals": totals}
    if frame.hand_over:
        points = ", ".join(f"{chair.name} {chair.points}" for chair in frame.chairs)
        return _("The hand is over: %(points)s.") % {"points": points}
    return ""
