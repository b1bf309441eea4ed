"""Previews, wrong seats, and a night typed in from paper."""

import re
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse

from games.common.queries import scores_of
from games.ratings.queries import catching_up, rating_of
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.core.errors import Conflict, Invalid
from tests.support import build
from tests.support.browsing import shown, submit, url
from tests.support.sweeps import sweep_once
from tournaments.common.queries.rounds import byes_of, seated_tables
from tournaments.desk.services import preview
from tournaments.entries.services import entries
from tournaments.players.services import roster
from tournaments.rounds.services.as_played import swap_players
from tournaments.standings.queries import standings_of

TOTALS = [100, 200, 300, 520]


def games(round_):
    return [table.game for table, _scores in seated_tables(round_)]


def players(game):
    return [seat.player for seat in game.seats.filter()]


def ranking(night):
    return [row.player for row in standings_of(night)]


@pytest.fixture
def night(club):
    return build.tournament(club, 4, planned_rounds=1)


@pytest.fixture
def game(night):
    return record_totals(games(build.published(night))[0], TOTALS, Edit(None))


def test_a_preview_names_the_ranks_that_move_and_leaves_no_trace(
    night, game, django_capture_on_commit_callbacks
):
    sweep_once()
    a, b, c, d = players(game)
    with django_capture_on_commit_callbacks() as tasks:
        shown = preview(game, lambda: record_totals(game, [200, 100, 300, 520], Edit(None, "?")))
    assert [(m.player, m.before, m.after) for m in shown.moves] == [(b, 2, 1), (a, 1, 2)]
    assert (game.results.count(), tasks, catching_up(night.club)) == (1, [], False)
    record_totals(game, TOTALS[::-1], Edit(None, "Another change, under the same version"))
    assert ranking(night) == [d, c, b, a]


def test_the_page_saves_only_the_correction_that_it_previewed(desk, game):
    address = reverse("game-totals", args=["hall", game.public_id])
    form = {f"total{n}": total for n, total in enumerate(TOTALS[::-1])}
    form |= {"version": game.version, "reason": "Backwards"}
    page = desk.post(address, form).text
    assert "from 4 to 1" in page
    form["previewed"] = re.search(r'name="previewed" value="(\w+)"', page)[1]
    assert "Not saved yet" in desk.post(address, form | {"total0": 300, "total1": 520}).text
    assert game.results.count() == 1
    desk.post(address, form), desk.post(address, form)
    assert [result.totals for result in game.results.all()] == [TOTALS, TOTALS[::-1]]


def test_two_at_one_table_trade_seats_and_their_scores(night, game):
    a, b, c, d = players(game)
    with pytest.raises(Invalid, match="reason"):
        swap_players(game, a, d, Edit(None))
    swap_players(game, a, d, Edit(None, "Sat the other way round"))
    sweep_once()
    assert players(game) == ranking(night) == [d, b, c, a]
    assert rating_of(d).rating > rating_of(a).rating


def test_two_at_different_tables_trade_games_and_a_bye_can_be_traded_too(club):
    round_ = build.published(build.tournament(club, 9, planned_rounds=1, table_sizes=[4]))
    first, second = games(round_)
    a, b, (resting,) = players(first)[1], players(second)[3], byes_of(round_)
    swap_players(first, a, b, Edit(None))
    assert (players(first)[1], players(second)[3]) == (b, a)
    swap_players(second, a, resting, Edit(None))
    assert (players(second)[3], byes_of(round_)) == (resting, [a])
    for table, scores in seated_tables(round_):
        assert [place.entry.player for place in table.places.all()] == [s.player for s in scores]


def test_a_stranger_to_the_tournament_takes_nobodys_seat(club, game):
    with pytest.raises(Invalid, match="has not entered"):
        swap_players(game, players(game)[0], build.players(club, 1)[0], Edit(None, "Why not"))


def test_a_past_night_is_typed_in_under_its_date(desk, club):
    (regular,) = build.players(club, 1)
    then = datetime(2024, 3, 2, 0, tzinfo=UTC)
    night = build.tournament(club, planned_rounds=1, capacity=2, starts_at=then)
    address = reverse("round-type", args=["hall", night.public_id])
    typed = {
        "tables": f"Basil\r\n{regular.name}\r\nHazel\r\n \r\nKale\r\nSage\r\nDill",
        "byes": "Bay",
    }
    assert "Basil: No player has this name" in desk.post(address, typed).text
    twice = typed | {"byes": "basil", "add_new": 1}
    assert "basil is in two seats" in desk.post(address, twice).text
    assert "has 2" in desk.post(address, {"tables": "A\nB", "add_new": 1}).text
    assert club.players.count() == 1

    desk.post(address, typed | {"add_new": 1})
    assert "could be Basil / Bay" in desk.post(address, {"tables": "ba\nh\nk"}).text
    desk.post(address, {"tables": "bas\nka\nhaz\nbay"})
    first, second = night.rounds.all()
    assert [[s.name for s in scores_of(game)] for game in games(first) + games(second)] == [
        ["Basil", regular.name, "Hazel"],
        ["Kale", "Sage", "Dill"],
        ["Basil", "Kale", "Hazel", "Bay"],
    ]
    assert ([str(p) for p in byes_of(first)], second.repeats) == (["Bay"], 1)
    assert {game.played_on for game in club.games.all()} == {date(2024, 3, 1)}


def test_only_a_player_who_was_never_seated_is_deleted(club, game):
    with pytest.raises(Conflict, match="seated"):
        roster.delete_player(players(game)[0], by=None)
    coming = build.tournament(club, capacity=1)
    mistake, waiting = (
        entries.admit(coming, name, here=False, by=None) for name in ("Mar", "Dill")
    )
    roster.delete_player(mistake.player, by=None)
    assert [(entry, entry.status) for entry in coming.entries.all()] == [(waiting, "registered")]


def test_two_players_trade_places_in_a_draft(club, desk):
    draft = build.draft(night := build.tournament(club, 4))
    one, other, *rest = (place.entry.player for place in draft.places.order_by("position"))
    chosen = {"player": [one.public_id, other.public_id], "draw": draft.draw}
    page = desk.post(url("round-swap", night, 1), chosen, follow=True)
    assert "have traded places." in shown(page)
    assert [place.entry.player for place in draft.places.order_by("position")] == [
        other,
        one,
        *rest,
    ]


def test_a_wrong_name_in_a_seat_is_previewed_and_then_put_right(club, desk):
    meant, *seated = build.players(club, 5)
    game = build.game(club, seated, TOTALS)
    typed = {"seated": seated[0].public_id, "other": meant.public_id, "reason": "Misheard"}
    page = submit(desk, url("game-swap", game), **typed)
    assert players(game) == seated
    submit(desk, url("game-swap", game), **typed, previewed=page.context["form"].change_key)
    assert players(game) == [meant, *seated[1:]]


@pytest.mark.parametrize("page", ["game-sheet", "game-revoke"])
def test_a_game_with_no_hands_leads_to_its_totals(club, desk, page):
    game = build.game(club, rules=build.other_game(club))
    assert desk.get(url(page, game)).url == url("game-totals", game)
