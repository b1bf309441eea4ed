"""An online game moves by itself, and ends like any other."""

import threading
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games import tasks
from games.common.queries import game_versions, result_of, scores_of
from games.engine.play import legal_cards
from games.engine.presets import make_rules
from games.engine.sheet.writing import ByPoints
from games.models import Game, OnlineGame, Rating
from games.online.queries.frames import frames_after, latest_step
from games.online.queries.state import is_away, table_of
from games.online.queries.visibility import open_state
from games.online.services import play
from games.online.services.play import come_back, play_card
from games.online.services.start import Bot, put_online, take_offline
from games.ratings.services import set_rated
from games.scoring.queries.sheets import add_up, sheet_of
from games.scoring.services import disputes, scores, seats
from games.scoring.services import phone as sheets
from games.scoring.services.games import delete_unplayed
from games.scoring.services.log import Edit
from salad_league.core.errors import Refusal
from tests.games.engine.samples import house_rules
from tests.games.online import tables
from tests.games.online.tables import BOT, let_bots_move, play_one, play_out, start, state
from tests.support import build
from tests.support.sweeps import sweep_once

DESK = Edit(None, reason="Because")


def refusal(call, *arguments, **options):
    with pytest.raises(Refusal) as raised:
        call(*arguments, **options)
    return raised.value.code


def test_a_game_among_players_confirms_itself_and_is_rated(club):
    game = play_out(start(club, build.players(club, 3)))
    sweep_once()
    assert game.status == Game.Status.CONFIRMED
    assert result_of(game).totals == list(state(game).totals) == add_up(sheet_of(game).values())
    assert Rating.objects.count() == 3


@pytest.mark.parametrize(("size", "rules"), [(5, house_rules()), (8, tables.TWO_HANDS)])
def test_bots_take_no_rank_and_leave_a_game_unrated(club, desk, size, rules):
    [player] = build.players(club, 1)
    game = play_out(start(club, [player, Bot("random"), *[BOT] * (size - 2)], rules))
    set_rated(club, club.games.all(), True)
    sweep_once()
    assert [bool(score.place) for score in scores_of(game)] == [True] + [False] * (size - 1)
    assert not Rating.objects.exists()
    assert not club.games.get().rated
    for page in (game.get_absolute_url(), reverse("games", args=[club.slug])):
        assert "Cress (bot)" in desk.get(page).text
    assert desk.get(player.get_absolute_url()).status_code == 200


def test_a_card_sent_twice_is_played_once(club):
    game = start(club, build.players(club, 4))
    card, other = state(game).hands[0].held[1][:2]
    for _tap in range(2):
        play_card(game, 1, card, move=0)
    assert state(game).hands[0].plays == (card,)
    assert refusal(play_card, game, 1, other, move=0) == "stale"
    assert refusal(play_card, game, 2, card, move=0) == "stale"
    assert refusal(play_card, game, 1, other) == "not_your_turn"


def test_a_card_wakes_the_table_and_leaves_the_games_version(club):
    game = start(club, build.players(club, 4))
    before = game_versions([game.public_id])
    play_one(game)
    assert game_versions([game.public_id]) != before
    assert club.games.get().version == 0


def test_a_bot_plays_for_whoever_runs_out_of_time_until_they_are_back(club):
    game = start(club, [BOT, *build.players(club, 1), BOT], clock=60)

    def seconds_left():
        let_bots_move()
        return (table_of(game).due_at - timezone.now()).total_seconds()

    assert seconds_left() > 60
    tables.run_out_the_clock(game)
    assert (table_of(game).timed_out, table_of(game).touched) == ([0], False)
    assert seconds_left() > 50
    tables.run_out_the_clock(game)
    assert is_away(table_of(game), 1)
    come_back(game, 1)
    assert seconds_left() > 50
    play_one(game)
    assert (len(table_of(game).timed_out), table_of(game).missed) == (2, [0, 0, 0])


def test_with_no_clock_a_person_is_waited_for(club):
    game = start(club, [*build.players(club, 1), BOT, BOT])
    sweep_once()
    assert (state(game).turn, table_of(game).due_at) == (0, None)


def test_a_bot_that_was_overtaken_while_thinking_plays_nothing(club, monkeypatch):
    game = start(club, build.players(club, 3), clock=60)
    first, last = (legal_cards(state(game), 1)[end] for end in (0, -1))

    def slowly(*_):
        monkeypatch.undo()
        play_card(game, 1, first)
        return [last]

    monkeypatch.setattr(play, "next_cards", slowly)
    tables.run_out_the_clock(game)
    assert (table_of(game).plays, table_of(game).timed_out) == (first, [])


def test_one_broken_game_does_not_stop_the_others(club):
    broken, sound = (start(club, [*build.players(club, 1), BOT, BOT]) for _ in range(2))
    OnlineGame.objects.filter(game=broken).update(plays="XX")
    let_bots_move()
    assert state(sound).turn == 0
    assert table_of(broken).due_at > timezone.now() + timedelta(seconds=5)


def test_bots_take_one_thread_however_many_tasks_arrive(monkeypatch):
    inside, leave, runs = threading.Event(), threading.Event(), []

    def thinking():
        runs.append(threading.current_thread())
        inside.set()
        leave.wait(60)

    monkeypatch.setattr(play, "move_due", thinking)
    worker = threading.Thread(target=tasks.move_bots)
    worker.start()
    inside.wait(60)
    for _nudge in range(5):
        tasks.move_bots()
    leave.set()
    worker.join()
    assert runs == [worker, worker]


def test_a_page_that_is_behind_gets_each_step_with_the_sheet_between_hands(club):
    game = start(club, build.players(club, 6))
    for _card in range(49):
        play_one(game)
    table = table_of(game)
    frames = frames_after(table, 0, latest_step(table) - 4)
    assert [(f.hand, f.move, f.hand_over) for f in frames] == [
        (1, 47, False),
        (1, 48, True),
        (2, 48, False),
        (2, 49, False),
    ]
    assert frames[1].sheet[0][1] == state(game).hands[0].points
    assert not any(frame.my_turn for frame in frames)


def test_nobody_else_writes_on_an_unfinished_game(club, desk):
    *players, other = build.players(club, 5)
    game, hand = start(club, players), ByPoints([130, 0, 0, 0])
    for change, *details in [
        (scores.record_hands, {1: hand}),
        (scores.record_totals, [230, 0, 0, 0]),
        (sheets.send_hand, 1, hand),
        (sheets.send_totals, [230, 0, 0, 0]),
        (disputes.object_to, "No"),
        (seats.replace_players, {players[0]: other}),
    ]:
        assert refusal(change, game, *details, DESK) == "online_game"
    assert not game.events.exists()
    for name in ("game-sheet", "game-points", "game-totals", "game-revoke", "game-swap"):
        assert desk.get(reverse(name, args=[club.slug, game.public_id])).url == (
            game.get_absolute_url()
        )
    assert desk.get(game.table_path).url == game.online_path


def test_voiding_stops_a_game_for_good(club, desk):
    game = start(club, [*build.players(club, 1), BOT, BOT])
    scores.void_game(game, DESK)
    sweep_once()
    assert open_state(table_of(game)).hands[0].plays == ()
    assert refusal(play_card, game, 1, "AS") == "game_over"
    assert "stopped at the desk" in desk.get(game.online_path).text


def test_a_paper_game_goes_online_and_back_until_someone_plays(club):
    game = build.game(club, build.players(club, 3), rules=make_rules("short"))
    put_online([game], DESK, bots={game: [BOT]})
    first = state(game).hands[0].deal
    assert (len(first), game.rated) == (4, False)
    take_offline(game, DESK, rated=True)
    assert (game.mode, game.rated, game.seats.count()) == ("recorded", True, 3)
    put_online([game], DESK, bots={game: [BOT]})
    assert state(game).hands[0].deal != first
    play_one(game)
    assert refusal(take_offline, game, DESK) == refusal(delete_unplayed, [game]) == "has_scores"
    assert refusal(put_online, [build.game(club, result=build.totals())], DESK) == "has_scores"
