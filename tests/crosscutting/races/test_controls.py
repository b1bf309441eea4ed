"""Each race twice: as shipped, and as a control with its lock removed, where it must go wrong.

Where a constraint stands behind a lock, going wrong is a crash and a lost request, not bad data.
"""

from functools import partial

import pytest

from games.models import Game, Ladder
from games.ratings.services import catch_up
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_hands, record_totals
from salad_league.clubs.models import Club
from tests.crosscutting.races.overlap import Overlap, overlap, remove_locks
from tests.support import build
from tests.support.records import ratings, replayed
from tournaments.common.queries.versions import tournament_versions
from tournaments.entries.services import registration
from tournaments.models import Round, Tournament
from tournaments.players.services import merging
from tournaments.rounds.services import as_played, drafts, rounds

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.fixture(params=["locked", "control"])
def without(request, monkeypatch):
    """In the control, removes the locks on these models and says so."""

    def remove(*models):
        if request.param == "control":
            remove_locks(monkeypatch, *models)
        return request.param == "control"

    return remove


def test_200_sign_up_for_32_places(club, without):
    night = build.tournament(club, capacity=32, registration="anyone")
    players = build.players(club, 200)
    calls = [partial(registration.register, Tournament.objects.get(), p) for p in players]
    control = without(Tournament)
    outcomes = overlap(*calls)
    statuses = [entry.status for entry in night.entries.all()]
    if control:
        assert "crashed on entries_in_order" in outcomes
        assert len(statuses) < 200
    else:
        assert outcomes == [None] * 200
        assert statuses == ["registered"] * 32 + ["waiting"] * 168


def test_the_last_two_tables_results(club, without):
    build.published(build.tournament(club, 12))
    first, *last = [partial(record_totals, g, build.totals(), Edit(None)) for g in club.games.all()]
    first()
    control = without(Ladder)
    outcomes = overlap(*last)
    if control:
        assert outcomes == [None, "crashed on one_game_per_number"]
    else:
        assert outcomes == [None, None]
        assert sorted(game.number for game in club.games.all()) == [1, 2, 3]
        assert rounds.close_round(Round.objects.get(), by=None).status == "closed"


def test_the_last_two_hands_of_one_table(club, without):
    *earlier, fifth, sixth = build.hands().items()
    game = record_hands(build.game(club), dict(earlier), Edit(None))
    calls = [partial(record_hands, club.games.get(), {n: c}, Edit(None)) for n, c in (fifth, sixth)]
    control = without(Game)
    outcomes = overlap(*calls)
    results = [result.totals for result in game.results.all()]
    if control:
        assert (outcomes, results) == ([None, "crashed on one_event_per_sequence"], [])
    else:
        assert (outcomes, results) == ([None, None], [build.totals()])


def test_two_clicks_on_seat(club, without):
    build.tournament(club, 8)
    clicks = [partial(drafts.request_round, Tournament.objects.get(), by=None) for _ in range(2)]
    control = without(Tournament)
    _first, second = overlap(*clicks)
    if control:
        assert second in ("crashed on one_round_per_number", "crashed on one_draft_at_a_time")
    else:
        assert (second, Round.objects.count()) == ("round_open", 1)


def test_a_correction_of_seats_against_closing_the_round(club, without):
    """Open pages and the cache go by the version, so closing must move it."""

    def version():
        return tournament_versions([night.public_id])

    def correct():
        as_played.swap_players(game, one, other, Edit(None, reason="Changed places"))
        corrected.append(version())

    night, corrected = build.tournament(club, 4), []
    build.scored(build.published(night))
    game = club.games.get()
    one, other, *_others = [seat.player for seat in game.seats.all()]
    control = without(Tournament)
    close = partial(rounds.close_round, Round.objects.get(), by=None)
    assert overlap(correct, close) == [None, None]
    assert (Round.objects.get().status, club.games.get().seats.first().player) == ("closed", other)
    assert (corrected == [version()]) == control


def test_a_merge_against_a_new_result(club, without, monkeypatch):
    """The result is entered and rated just after the merge has looked for games to rate again."""

    def result():
        record_totals(game, build.totals(), Edit(None))
        catch_up(Club.objects.get())

    def rate_again_then_wait(*arguments):
        rate_again(*arguments)
        race.let_in()

    keep, duplicate, *others = build.players(club, 5)
    build.game(club, [keep, *others], build.totals())
    game = build.game(club, [duplicate, *others])
    catch_up(club)
    race, rate_again = Overlap([result]), merging._rate_again
    monkeypatch.setattr(merging, "_rate_again", rate_again_then_wait)
    control = without(Game, Ladder)
    assert race.run(partial(merging.merge_players, keep, duplicate, by=None)) == [None, None]
    rated = ratings(club)
    assert (rated[keep.pk][0], rated == replayed(club)) == ((1, False) if control else (2, True))
