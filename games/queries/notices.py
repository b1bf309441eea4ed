"""What the desk did to a game, as its players are told: one notice for one correction."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, GameEvent
from games.queries.history import author_of, describe, reseated_names

Kind = GameEvent.Kind
TOTALS = 0  # stands beside the numbers of the hands


def notices_of(game: Game, names: list[str]) -> list[str]:
    """Whatever the desk gave a reason for, or did to a game in which it played."""
    events = list(game.events.select_related("actor"))
    reseated, notices = reseated_names(events), []
    figures: dict[int, list[int]] = {}
    for act in _acts(events):
        before, first = dict(figures), act[0]
        for event in act:
            if event.kind == Kind.HAND:
                figures[event.data["hand"]] = event.data["points"]
            elif event.kind == Kind.CLEARED:
                figures.pop(event.data["hand"], None)
            elif event.kind in (Kind.SUBMITTED, Kind.RESULT):
                figures[TOTALS] = event.data["totals"]
        if not first.at_table and (first.reason or first.own_game):
            notices.append(_signed(first, _sentences(act, before, names, reseated)))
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
    act: list[GameEvent], before: dict[int, list[int]], names: list[str], reseated: dict[str, str]
) -> list[str]:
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
            changes = _changes(names, before[data["hand"]], data["points"]) or _("the same points")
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


def _signed(first: GameEvent, sentences: list[str]) -> str:
    facts = {"who": author_of(first), "what": ". ".join(sentences)}
    if first.own_game:
        text = _("%(who)s, who played in this game, at the desk: %(what)s.") % facts
    else:
        text = _("%(who)s: %(what)s.") % facts
    return f"{text} “{first.reason}”" if first.reason else text
