"""Everything that a table's phone shows, as plain data."""

from typing import Any

from games.engine.cards import in_order
from games.engine.decks import deck_for
from games.engine.house import name_of
from games.engine.rules import Rules
from games.engine.scoring import stakes_in
from games.models import Game, TakenBackGame
from games.models.game import CODE_LENGTH
from games.queries import sheets
from games.queries.disputes import grouped
from games.queries.games import seat_of, standing_result
from games.queries.notices import notices_of
from salad_league.clubs.models import Player
from salad_league.core.ids import ALPHABET

_LOOKALIKES = str.maketrans("oil", "011")


def find_by_code(typed: str) -> Game | None:
    """In any letter case, with or without its hyphen."""
    code = _as_stored(typed)
    if len(code) != CODE_LENGTH or not set(code) <= set(ALPHABET):
        return None
    game = Game.objects.filter(code=code).select_related("club").first()
    if game is None or game.ruleset_id is None:
        return None
    if game.club_id is None:
        return None if game.is_online else game  # a guest's game has no sheet to keep
    return game


def was_taken_back(typed: str) -> bool:
    code = _as_stored(typed)
    return set(code) <= set(ALPHABET) and TakenBackGame.objects.filter(code=code).exists()


def _as_stored(typed: str) -> str:
    return "".join(typed.lower().translate(_LOOKALIKES).replace("-", " ").split())


def table_state(
    game: Game, rules: Rules, player: Player | None, device: str | None
) -> dict[str, Any]:
    """`device` is None for the page itself, which comes before the phone has named itself."""
    names = [str(seat) for seat in game.seats.select_related("player")]
    sheet, deck = sheets.sheet_of(game), deck_for(rules, len(names))
    return {
        "version": game.version,
        "title": str(game),
        "status": game.status,
        "is_pad": game.club is None,
        "confirmation": game.club.confirmation if game.club else "nobody",
        "players": names,
        "my_seat": seat_of(game, player),
        "deck": {"packs": deck.packs, "cards_each": deck.cards_each, "removed": deck.removed},
        "hands": [
            _hand(rules, len(names), number, sheet.get(number))
            for number in range(1, len(rules.hands) + 1)
        ],
        "result": _result(game, player, device or ""),
        "disputes": [
            {
                "id": dispute.public_id,
                "kind": dispute.kind,
                "hand": dispute.hand,
                "writing": dispute.writing,
                "points": dispute.points,
                "note": dispute.note,
                "for_desk": sheets.is_for_desk(dispute, sheet),
                "case": group[0].public_id,  # those that share it are one decision
            }
            for group in grouped(sheets.open_disputes(game))
            for dispute in group
        ],
        "notices": notices_of(game, names, device),
    }


def _hand(
    rules: Rules, players: int, number: int, written: sheets.RecordedHand | None
) -> dict[str, Any]:
    return {
        "number": number,
        "name": name_of(rules.hand(number)),
        "dealer": (number - 1) % players,
        "stakes": [
            {
                "key": stake.category.key,
                "name": name_of(stake.category),
                "kind": stake.category.kind,
                "cards": in_order(stake.category.cards),
                "items": stake.items,
                "value": stake.value,
                "sweep": stake.sweep,
            }
            for stake in stakes_in(rules, players, number)
        ],
        "written": written
        and {"writing": written.as_written, "points": written.points, "by_desk": written.by_desk},
    }


def _result(game: Game, player: Player | None, device: str) -> dict[str, Any] | None:
    if (result := standing_result(game)) is None:
        return None
    sent = sheets.submission_of(game)
    return {
        "revision": result.revision,
        "totals": result.totals,
        "may_confirm": sheets.tablemate_may_confirm(game, player, device),
        "sent_by_seat": seat_of(game, sent.player) if sent else None,
    }
