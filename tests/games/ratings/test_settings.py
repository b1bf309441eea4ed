import pytest

from games.models import Game
from games.rating_systems.elo import Elo
from games.rating_systems.salad import Salad
from games.ratings import services as settings
from games.ratings.queries import catching_up, ladder_of, previews_of, restated
from games.scoring.services import log, scores
from salad_league.core.errors import Conflict
from tests.games.rating_systems.test_systems import league
from tests.games.ratings.club import add_past, replayed, stored
from tests.support import build
from tests.support.sweeps import sweep_once
from tournaments.lifecycle.services import update_tournament


def test_a_fit_changes_nothing_until_it_is_applied_and_then_what_it_showed(club):
    add_past(club, build.players(club, 24), league(150, 80))
    before = stored(club)
    asked = settings.request_preview(club, Salad(), fit=True, by=None)
    with pytest.raises(Conflict, match="still being worked out"):
        settings.apply_preview(club, asked.public_id, by=None)
    sweep_once()
    preview = previews_of(club).first()
    shown = restated(preview)
    assert (preview.games, preview.scale) == (80, 4)
    assert preview.loss < preview.loss_now
    assert stored(club) == before
    assert {row.player.pk: row.rating_now for row in shown} == {p: before[p].rating for p in before}

    settings.apply_preview(club, asked.public_id, by=None)
    assert catching_up(club)
    sweep_once()
    after = stored(club)
    assert [(row.player.pk, row.rating) for row in shown] == [(p, after[p].rating) for p in after]
    assert previews_of(club).first() is None
    assert club.audit_entries.get(action="ratings.restated").data["scale"] == 4


def test_only_the_preview_that_was_seen_can_be_applied(club):
    first = settings.request_preview(club, Elo(8), fit=False, by=None)
    settings.request_preview(club, Elo(32), fit=False, by=None)
    settings.work_out_preview(first)  # a slow worker
    assert (previews_of(club).first().k, previews_of(club).first().ready) == (32, False)
    with pytest.raises(Conflict, match="replaced"):
        settings.apply_preview(club, first.public_id, by=None)
    assert ladder_of(club).formula == Salad()


def test_a_few_games_are_not_fitted(club):
    build.game(club, result=build.totals())
    with pytest.raises(Conflict, match="needs 50 rated games, and the club has 1"):
        settings.request_preview(club, Salad(), fit=True, by=None)


def test_choosing_the_system_in_use_replays_nothing(club):
    settings.choose_system(club, Salad(), by=None)
    assert not catching_up(club)


def test_an_unrated_game_makes_no_work_and_can_be_counted_later(club):
    game = build.game(club, result=build.totals(), rated=False)
    scores.record_totals(game, build.totals(4, 1), log.Edit(None, "Misread"))
    assert not catching_up(club)
    settings.set_game_rated(game, True, by=None)
    sweep_once()
    assert len(stored(club)) == 4


def test_a_tournaments_games_follow_its_setting(club):
    night = build.tournament(club, 8, rated=False)
    build.closed(night)
    sweep_once()
    assert stored(club) == {}
    with pytest.raises(Conflict, match="tournament's settings"):
        settings.set_game_rated(Game.objects.first(), True, by=None)
    for rated, players in [(True, 8), (False, 0)]:
        update_tournament(night, rated=rated, by=None)
        sweep_once()
        assert len(stored(club)) == players


@pytest.mark.parametrize(("stand_ins", "rated"), [(1, 3), (2, 2), (3, 0), (4, 0)])
def test_stand_ins_are_not_rated_and_nor_is_one_player_among_them(club, stand_ins, rated):
    game = build.game(club)
    game.seats.filter(position__lt=stand_ins).update(ranked=False)
    scores.record_totals(game, build.totals(), log.Edit(None))
    sweep_once()
    assert not catching_up(club)
    assert len(stored(club)) == rated
    assert stored(club) == replayed(club)
