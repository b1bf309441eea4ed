from dataclasses import replace
from fractions import Fraction

import pytest
from django.urls import reverse

from games.engine.play import legal_cards
from games.online.queries.state import moves_a_hand, state_of, table_of
from games.online.queries.visibility import is_sealed
from games.online.services import play
from games.scoring.queries.sheets import sheet_of
from games.scoring.services import log, scores
from salad_league.clubs.services.links import issue_link
from salad_league.core.errors import Conflict, Invalid
from tests.games.online.tables import TWO_HANDS, play_one, run_out_the_clock
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.nights import game_at, ranking, standing, tables
from tests.support.sweeps import sweep_once
from tournaments.rounds.queries.progress import next_step
from tournaments.rounds.services import online, rounds

ONE_HAND = replace(build.CLASSIC, hands=build.CLASSIC.hands[-1:])


def draft_of(club, present, rules=ONE_HAND, **settings):
    night = build.tournament(club, present, rules=rules, **settings)
    for entry in night.entries.all():
        issue_link(entry.player, by=None)
    return build.draft(night)


def play_out(game, choice=0):
    """People always play the same one of their legal cards; gives the totals."""
    while (table := table_of(game)).game.is_live_online:
        state = state_of(table)
        if table.game.seats.all()[state.turn].bot:
            play.move_due()
        else:
            play.play_card(game, state.turn, legal_cards(state, state.turn)[choice])
    return table.game.results.get().totals


def test_one_table_plays_online_and_counts_like_the_others(club):
    round_ = online.play_online(draft_of(club, 8), tables=[2], by=None)
    assert [game_at(round_, number).mode for number in (1, 2)] == ["recorded", "online"]
    totals = play_out(game_at(round_, 2))
    sweep_once()
    player = tables(round_)[2][0]
    assert standing(round_.tournament, player).against_par == totals[0] - Fraction(sum(totals), 4)
    assert player.ratings.get().games == 1


def test_a_bot_fills_a_short_table_and_takes_no_rank(club):
    round_ = online.play_online(draft_of(club, 3), bots="random", by=None)
    totals, night = play_out(game_at(round_, 1)), round_.tournament
    assert (len(totals), len(ranking(night)), game_at(round_, 1).rated) == (4, 3, False)
    assert standing(night, tables(round_)[1][0]).against_par == totals[0] - Fraction(sum(totals), 4)
    assert next_step(night)[0] == "close"


def test_duplicate_measures_each_against_those_who_held_the_same_cards(club, client):
    draft = draft_of(club, 7, table_sizes=[4, 3])
    with pytest.raises(Invalid, match="tables of one size"):
        online.play_online(draft, duplicate=True, by=None)
    assert not draft.tables.exclude(game=None).exists()
    round_ = online.play_online(draft, duplicate=True, bots="medium", by=None)
    night, games = round_.tournament, [game_at(round_, number) for number in (1, 2)]
    assert table_of(games[0]).deal_set == table_of(games[1]).deal_set

    first = play_out(games[0])
    assert ranking(night) == []
    assert is_sealed(table_of(games[0]))
    second = play_out(games[1], choice=-1)
    assert not is_sealed(table_of(games[0]))
    for player, own, other in zip(tables(round_)[1], first, second, strict=True):
        if player:
            assert standing(night, player).against_par == Fraction(own - other, 2)
    assert len(ranking(night)) == 7
    page = client.get(reverse("round", args=["hall", night.public_id, 1]))
    pairs = [[score.total for score in scores] for scores in page.context["same_cards"]]
    assert pairs == [list(pair) for pair in zip(first, second, strict=True)]


def test_with_the_other_duplicate_table_void_par_is_the_tables_own(club):
    round_ = online.play_online(draft_of(club, 8), duplicate=True, by=None)
    totals = play_out(game_at(round_, 1))
    scores.void_game(game_at(round_, 2), log.Edit(None, "Power cut"))
    against_par = standing(round_.tournament, tables(round_)[1][0]).against_par
    assert against_par == totals[0] - Fraction(sum(totals), 4)


def test_nobody_is_dealt_in_who_could_not_sit_down(club, desk):
    draft = build.draft(build.tournament(club, 4))
    page = reverse("round-online", args=["hall", draft.tournament.public_id, 1])
    assert "no account and no private link" in desk.post(page, {"tables": 1}).text
    for player in tables(draft)[1]:
        issue_link(player, by=None)
    assert "The tables are playing online" in desk.post(page, {"tables": 1}, follow=True).text


def test_a_table_goes_back_to_paper_until_a_card_is_played(club):
    round_ = online.play_online(draft_of(club, 8), by=None)
    game = game_at(round_, 1)
    state = state_of(table_of(game))
    play.play_card(game, state.turn, legal_cards(state, state.turn)[0])
    with pytest.raises(Conflict, match="already begun"):
        online.play_on_paper(round_, 1, by=None)
    with pytest.raises(Conflict, match="already has a score"):
        rounds.take_back_round(round_, by=None)
    assert game_at(online.play_on_paper(round_, 2, by=None), 2).mode == "recorded"


def test_a_duplicate_round_is_taken_back_whole(club):
    round_ = online.play_online(draft_of(club, 8), duplicate=True, by=None)
    with pytest.raises(Conflict, match="as a whole"):
        online.play_on_paper(round_, 1, by=None)
    assert not rounds.take_back_round(round_, by=None).duplicate


def test_the_desk_gives_a_table_a_clock_when_someone_has_left(club, desk, organiser):
    round_ = online.play_online(draft_of(club, 4), by=None)
    game, night = game_at(round_, 1), round_.tournament
    play_one(game)
    page = reverse("round-online", args=["hall", night.public_id, 1])
    assert "Set the clock" in desk.get(page).text
    assert desk.post(page, {"turn-table": 1, "turn-clock": 7}).context["clock_form"].errors
    assert table_of(game).due_at is None
    desk.post(page, {"turn-table": 1, "turn-clock": 15})
    run_out_the_clock(game)
    assert (table_of(game).clock, table_of(game).timed_out) == (15, [1])

    api, path = Api(organiser), f"{path_of(night)}rounds/1/tables/1/clock/"
    api.post(path, {"clock": None})
    assert (table_of(game).clock, table_of(game).due_at) == (None, None)
    api.refused(400, "POST", path, {"clock": 1})
    scores.void_game(game, log.Edit(None, "Gone home"))
    api.refused(409, "POST", path, {"clock": 30})


def test_a_void_table_goes_back_to_paper_and_is_played_again(club, desk):
    round_ = online.play_online(draft_of(club, 3, TWO_HANDS), bots="random", by=None)
    game = game_at(round_, 1)
    for _card in range(moves_a_hand(table_of(game)) + 1):
        play_one(game)
    scores.void_game(game, log.Edit(None, "Gone home"))
    page = reverse("round-online", args=["hall", round_.tournament.public_id, 1])
    assert page in desk.get(game.get_absolute_url()).text
    assert "Back to paper" in desk.get(page).text
    desk.post(page, {"on_paper": 1})
    game = game_at(round_, 1)
    assert (game.mode, game.status, game.rated, sheet_of(game)) == ("recorded", "playing", True, {})
    assert {desk.get(to).status_code for to in (game.table_path, game.get_absolute_url())} == {200}
    online.play_online(round_, by=None)
    assert len(play_out(game)) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tables": [3]}, "no table 3"),
        ({"tables": []}, "Choose a table"),
        ({"duplicate": True}, "two tables or more"),
    ],
)
def test_tables_that_cannot_go_online_leave_the_round_a_draft(club, options, cause):
    draft = draft_of(club, 4)
    with pytest.raises(Invalid, match=cause):
        online.play_online(draft, by=None, **options)
    draft.refresh_from_db()
    assert (draft.status, club.games.count()) == ("draft", 0)
