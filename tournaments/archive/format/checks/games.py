"""Checks that a restored game holds together like one written here, so that pages can show it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from games.engine.rules import Rules, check_players
from games.engine.sheet.writing import score_writing, writing_from_data
from games.models import Dispute, Game, GameEvent, OnlineGame, Result
from games.online.queries.state import state_of
from salad_league.core.errors import Refusal
from tournaments.archive.format.errors import Fault, Record
from tournaments.archive.format.values import expect, read_id

Kind = GameEvent.Kind

_FIGURES = [int]
_TOTALS = {"revision": int, "totals": _FIGURES}
_EVENTS: dict[str, object] = {
    Kind.HAND: {"hand": int, "writing": dict, "points": _FIGURES, "overruled": bool},
    Kind.CLEARED: {"hand": int},
    Kind.SUBMITTED: _TOTALS,
    Kind.RESULT: _TOTALS,
    Kind.RESEATED: {"players": [str], "stand_ins": [str]},
    Kind.DISPUTED: {"dispute": str, "hand": (int, None), "points": (_FIGURES, None)},
    Kind.DATED: {"day": str},
    Kind.SETTLED: {"dispute": str, "accepted": bool},
}


@contextmanager
def refusals_at(path: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Fault(refusal.message, path) from None


def check_game(game: Record, rules: Rules | None) -> None:
    _check_seats(game, rules)
    _check_results(game)
    for number, hand in _sheet(game).items():
        if rules is None or len(hand["points"]) != len(game["seats"]):
            raise Fault(_("A hand does not fit the game's rules and seats."), "events")
        with refusals_at("events"):
            score_writing(rules, len(game["seats"]), number, writing_from_data(hand["writing"]))
    for dispute in game["disputes"]:
        _check_dispute(dispute, game, rules)
    if game["tournament"] and None in (read_id(game["tournament"]), game["round"], game["table"]):
        raise Fault(_("A tournament's game needs its round and table."), "round")
    _check_online(game)


def players_named(game: Record) -> set[str]:
    """Lists the players in a game's events, which keep an id even after the player has gone."""
    reseated = (event["data"] for event in game["events"] if event["kind"] == Kind.RESEATED)
    return {player for data in reseated for player in data["players"]}


def check_deals(deals: Record) -> None:
    expect(deals["hands"], [[str]], "hands")
    if not deals["hands"] or not all(hand and all(hand) for hand in deals["hands"]):
        raise Fault(_("A deal is empty."), "hands")


def check_cards(table: OnlineGame) -> None:
    """Checks a stored game's cards by having the engine play it through."""
    game, deals = table.game, table.deal_set.deals
    seats = {len(game.seats.all()), len(table.missed)}
    if not game.rules or len(deals) != len(game.rules.hands) or {*map(len, deals), *seats} != seats:
        raise Fault(_("Its deals do not fit its rules and seats."))
    held = sum(len(cards) for hand in deals for cards in hand)
    if len(seats) > 1 or len({len(cards) for hand in deals for cards in hand}) > 1 or held % 2:
        raise Fault(_("Its deals do not fit its rules and seats."))
    if len(table.plays) > held or any(len(cards) < 2 for cards in deals[0]):
        raise Fault(_("More cards are played than were dealt."))
    with refusals_at(""):
        state_of(table)


def _check_seats(game: Record, rules: Rules | None) -> None:
    seats = game["seats"]
    if not seats or sorted(seat["position"] for seat in seats) != list(range(len(seats))):
        raise Fault(_("The seats must be numbered from 0, with none missing."), "seats")
    if any(seat["ranked"] and seat["player"] is None for seat in seats):
        raise Fault(_("A ranked seat needs a player."), "seats")
    has_bots = any(seat["bot"] for seat in seats)
    if rules is not None or (game["other_game"] and not has_bots):
        with refusals_at("seats"):
            check_players(len(seats))
    elif game["mode"] != Game.Mode.IMPORTED or has_bots:
        raise Fault(_("Only an imported game may have no rules."), "rules")


def _check_results(game: Record) -> None:
    results = game["results"]
    if [result["revision"] for result in results] != list(range(1, len(results) + 1)):
        raise Fault(_("The revisions must be numbered from 1, with none missing."), "results")
    for result in results:
        expect(result["totals"], _FIGURES, "results.totals")
    standing = [result for result in results if result["status"] != Result.Status.SUPERSEDED]
    has_one = game["status"] in (Game.Status.CONFIRMED, Game.Status.SUBMITTED)
    if [result["status"] for result in standing] != [game["status"]] * has_one:
        raise Fault(_("The game's status and its results disagree."), "results")
    if any(len(result["totals"]) != len(game["seats"]) for result in standing):
        raise Fault(_("A result needs one total for each seat."), "results")


def _sheet(game: Record) -> dict[int, Record]:
    """Returns the hands that stand. Earlier ones may be of a table that had another size."""
    sheet, last = {}, 0
    for index, event in enumerate(game["events"]):
        kind, data, path = event["kind"], event["data"], f"events[{index}]"
        expect(data, _EVENTS.get(kind, dict), f"{path}.data")
        for key in data.keys() & {"points", "totals"}:
            expect(data[key], (_FIGURES, None), f"{path}.data.{key}")
        if not last < (last := event["sequence"]) <= game["version"]:
            raise Fault(_("Events must be in order, and none after the game's version."), path)
        if kind == Kind.HAND:
            _check_writing(data["writing"], f"{path}.data.writing")
            sheet[data["hand"]] = data
        elif kind == Kind.CLEARED and sheet.pop(data["hand"], None) is None:
            raise Fault(_("This rubs out a hand that was not written."), path)
    return sheet


def _check_writing(writing: Any, path: str) -> None:
    expect(writing, ({"counts": dict}, {"points": _FIGURES}, {"revoke": int}), path)
    expect(list(writing.get("counts", {}).values()) if len(writing) == 1 else None, [[int]], path)


def _check_dispute(dispute: Record, game: Record, rules: Rules | None) -> None:
    expect(dispute["points"], (_FIGURES, None), "disputes.points")
    if dispute["writing"] is not None:
        _check_writing(dispute["writing"], "disputes.writing")
    if dispute["status"] == Dispute.Status.OPEN and dispute["hand"]:
        if rules is None or dispute["hand"] > len(rules.hands):
            raise Fault(_("The game has no such hand."), "disputes.hand")
        if len(dispute["points"] or ()) != len(game["seats"]):
            raise Fault(_("A hand does not fit the game's rules and seats."), "disputes.points")


def _check_online(game: Record) -> None:
    online = game["online"]
    if (game["mode"] == Game.Mode.ONLINE) != (online is not None):
        raise Fault(_("An online game, and no other, has its cards here."), "online")
    if online:
        expect(online, {"timed_out": _FIGURES, "missed": _FIGURES}, "online")
        if game["status"] not in Game.SETTLED:
            raise Fault(_("An archive holds no unfinished online game."), "online")
