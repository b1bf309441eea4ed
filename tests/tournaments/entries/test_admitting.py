"""A typed round checks in its whole field at once, or nobody."""

import pytest

from salad_league.core.errors import Refusal
from tests.support import build
from tournaments.entries.services import entries
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.rounds.services.as_played import type_in_round


def test_everyone_named_is_checked_in_whatever_they_were(club):
    night = build.tournament(club, capacity=2)
    here, registered, waiting, gone, outside = players = build.players(club, 5)
    for player in (here, registered, waiting, gone):
        entry = entries.admit(night, player, here=player == here, by=None)
    entries.withdraw(entry, by=None)

    round_ = type_in_round(
        night, [[outside, " Olive ", gone, waiting]], [registered, here], by=None
    )

    olive = club.players.get(name="Olive")
    entered = list(night.entries.all())
    assert [(e.player, e.status) for e in entered] == [(p, "checked_in") for p in [*players, olive]]
    assert [seat.player for seat in club.games.get().seats.all()] == [outside, olive, gone, waiting]
    assert [place.entry.player for place in round_.places.filter(table=None)] == [registered, here]
    checked_in = club.audit_entries.filter(action="entry.checked_in")
    assert sorted(row.subject for row in checked_in) == sorted(e.public_id for e in entered)
    assert club.audit_entries.filter(action="player.added", subject=olive.public_id).exists()


@pytest.mark.parametrize("code", ["unknown_player", "anonymised", "invalid", "too_many_entries"])
def test_one_refusal_admits_nobody(club, monkeypatch, code):
    monkeypatch.setattr(entries, "MAX_PLAYERS", 2 if code == "too_many_entries" else 3)
    night, (regular, leaver) = build.tournament(club), build.players(club, 2)
    last = {
        "unknown_player": build.players(build.club("other"), 1)[0],
        "anonymised": anonymise_player(leaver, by=None),
        "invalid": "x" * 81,
        "too_many_entries": "Basil",
    }[code]
    with pytest.raises(Refusal) as refused:
        type_in_round(night, [[regular, "Olive", last]], by=None)
    assert refused.value.code == code
    assert (night.entries.count(), club.players.count()) == (0, 2)
