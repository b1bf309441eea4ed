"""What others did to a game's scores, as its phones are told: one notice for one change."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.house import name_of
from games.models import Game, GameEvent
from games.queries.history import author_of, describe, reseated_names

Kind = GameEvent.Kind
TOTALS = 0  # stands beside the numbers of the hands

Written = dict[int, dict[str, Any]]  # the details of the last event for each hand, and the totals


def notices_of(game: Game, names: list[str], device: str | None = None) -> list[str]:
    """Each change to what was written, but for those of this `device`, and each desk's ruling.

    With no device, no phone's change is told.
    """
    events = list(game.events.select_related("actor", "player"))
    reseated, notices = reseated_names(events), []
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
    """The events that one save made: its hands, the result they gave, the disputes it closed."""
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
    """What differs between two versions of a hand that give the same points."""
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
