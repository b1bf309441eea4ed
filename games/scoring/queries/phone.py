"""Gathers what a table's phone shows as plain data, with a notice for each change by others."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.queries import seat_of, standing_result
from games.engine.cards import in_order
from games.engine.decks import deck_for
from games.engine.house import name_of
from games.engine.rules import Rules
from games.engine.scoring import stakes_in
from games.models import Game, GameEvent, TakenBackGame
from games.models.game import CODE_LENGTH
from games.scoring.queries import sheets
from games.scoring.queries.disputes import grouped
from games.scoring.queries.history import author_of, describe, names_in
from salad_league.clubs.models import Player, not_hidden
from salad_league.core.db.rows import get_or_none
from salad_league.core.ids import ALPHABET

Kind = GameEvent.Kind
TOTALS = 0  # stands beside the numbers of the hands
Written = dict[int, dict[str, Any]]  # the details of the last event for each hand, and the totals
_LOOKALIKES = str.maketrans("oil", "011")


def notices_of(game: Game, names: list[str], device: str | None = None) -> list[str]:
    """Words each change to what was written, except by this `device`, and each desk's ruling.

    With no device, no phone's change is told.
    """
    events = list(game.events.select_related("actor", "player"))
    reseated, notices = names_in(game, events), []
    written: Written = {}
    for act in _acts(events):
        before, first = dict(written), act[0]
        for event in act:
            if event.kind == Kind.HAND:
                written[event.data["hand"]] = event.data
            elif event.kind == Kind.CLEARED:
                written.pop(event.data["hand"], None)
            elif event.kind in (Kind.SUBMITTED, Kind.RESULT):
                written[TOTALS] = {"points": event.data["totals"]}
        changed = any(written.get(number) != was for number, was in before.items())
        if first.at_table:
            is_another = device is not None and not (device and device == first.device)
            told = changed and first.kind == Kind.HAND and is_another
        else:
            told = changed or first.kind == Kind.RESEATED or bool(first.reason) or first.own_game
        if told:
            notices.append(_signed(first, _sentences(game, act, before, names, reseated)))
    return notices


def _acts(events: list[GameEvent]) -> list[list[GameEvent]]:
    """Groups events by the save that made them: its hands, their result, the disputes it closed."""
    acts: list[list[GameEvent]] = []
    for event in events:
        if acts and _continues(acts[-1], event):
            acts[-1].append(event)
        else:
            acts.append([event])
    return acts


def _continues(act: list[GameEvent], event: GameEvent) -> bool:
    first = act[0]
    if event.request_key or event.at_table or first.at_table or event.actor != first.actor:
        return False
    if event.kind == Kind.SETTLED:
        return event.reason in ("", first.reason)
    ended = any(earlier.kind in (Kind.RESULT, Kind.VOID) for earlier in act)
    again = any(
        earlier.kind == Kind.HAND and earlier.data["hand"] == event.data.get("hand")
        for earlier in act
    )
    return event.reason == first.reason and not ended and not again


def _sentences(
    game: Game, act: list[GameEvent], was: Written, names: list[str], reseated: dict[str, str]
) -> list[str]:
    before = {number: details["points"] for number, details in was.items()}
    new, sentences = [], []
    for event in act:
        data = event.data
        if event.kind == Kind.HAND and "revoke" in data["writing"]:
            facts = {"hand": data["hand"], "name": names[data["writing"]["revoke"]]}
            text = _("Hand %(hand)d: %(name)s revoked, and takes the whole hand's points")
            sentences.append(text % facts)
        elif event.kind == Kind.HAND and data["hand"] not in before:
            new.append(str(data["hand"]))
        elif event.kind == Kind.HAND:
            changes = _changes(names, before[data["hand"]], data["points"])
            changes = changes or _recounts(game, names, was[data["hand"]], data)
            text = _("Hand %(hand)d corrected: %(changes)s")
            sentences.append(text % {"hand": data["hand"], "changes": changes})
        elif event.kind == Kind.RESULT:
            changes = _changes(names, before.get(TOTALS, data["totals"]), data["totals"])
            sentences.append(_("New totals: %s") % changes if changes else _("Result confirmed"))
        else:
            sentences.append(describe(event, before, reseated))
    if new:
        text = ngettext("Hand %s recorded", "Hands %s recorded", len(new))
        sentences.insert(0, text % ", ".join(new))
    return list(dict.fromkeys(sentences))


def _changes(names: list[str], before: list[int], after: list[int]) -> str:
    return ", ".join(
        _("%(name)s %(now)d (was %(was)d)") % {"name": name, "now": now, "was": was}
        for name, was, now in zip(names, before, after, strict=False)
        if was != now
    )


def _recounts(game: Game, names: list[str], was: dict[str, Any], now: dict[str, Any]) -> str:
    """Says what differs between two versions of a hand that give the same points."""
    old, new = (details["writing"].get("counts", {}) for details in (was, now))
    categories = game.rules.hand(now["hand"]).categories if game.rules else ()
    differences = [
        f"{name_of(category)}, {changes}"
        for category in categories
        if (changes := _changes(names, old.get(category.key, []), new.get(category.key, [])))
    ]
    return "; ".join([_("the same points"), *differences])


def _signed(first: GameEvent, sentences: list[str]) -> str:
    is_unknown = first.at_table and not first.player
    facts = {
        "who": _("Another phone") if is_unknown else author_of(first),
        "what": ". ".join(sentences),
    }
    if first.own_game:
        text = _("%(who)s, who played in this game, at the desk: %(what)s.") % facts
    else:
        text = _("%(who)s: %(what)s.") % facts
    return f"{text} “{first.reason}”" if first.reason else text


def find_by_code(typed: str) -> Game | None:
    """Finds a game by its code, in any letter case, with or without its hyphen."""
    code = _as_stored(typed)
    if len(code) != CODE_LENGTH or not set(code) <= set(ALPHABET):
        return None
    game = get_or_none(Game.objects.filter(not_hidden()).select_related("club"), code=code)
    if game is None or not game.has_sheet:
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
    """Returns all that a phone shows. `device` is None until the phone has named itself."""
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
