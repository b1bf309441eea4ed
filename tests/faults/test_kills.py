"""kill -9, of a process that a lock has stopped halfway. The survivor must finish the work."""

import pytest

from games.engine.records import replay
from games.ratings.services import BATCH
from tests.faults import holding, scenes
from tests.faults.scenes import AUDIT, until, write_hand


def test_compose_describes_two_web_processes_and_two_workers(stack):
    assert list(stack.processes) == ["web-0", "web-1", "worker-0", "worker-1"]


@pytest.mark.parametrize("moment", ["before", "during"])
def test_a_web_process_dies_before_or_during_a_commit(stack, api, meanwhile, recovery, moment):
    _event, [game] = scenes.in_play(api, 4)
    assert [write_hand(api, game, number).status for number in range(1, 6)] == [200] * 5
    commits = moment == "during"
    with holding.commits(stack) if commits else holding.writes_to(stack, AUDIT) as hold:
        unanswered = meanwhile(write_hand, api, game, 6, key=game)
        hold.caught("COMMIT" if commits else "INSERT").stop()
        assert isinstance(unanswered.exception(), OSError)
        assert len(api.all(f"{game}events/", web=1)) == 5
    with recovery(f"web killed {moment} a commit: the resent score is rated"):
        resent = write_hand(api, game, 6, key=game, web=1)
        assert (resent.status, resent.replayed) == (200, commits)
        assert scenes.games_rated(api, web=1) == [1] * 4
    with recovery("web started again"):
        stack.webs[0].start()
    assert write_hand(api, game, 6, key=game).replayed
    scenes.check_scored_once(api, game)


def test_a_worker_dies_while_seating(stack, api, recovery):
    event = scenes.night(api, 12)
    with holding.writes_to(stack, "tournaments_place") as hold:  # its tables are written by then
        api("POST", f"{event}rounds/")
        hold.caught().stop()
        assert api("GET", f"{event}rounds/1/")["status"] == "seating"
    with recovery("worker killed while seating"):
        scenes.await_draft(api, event)
    scenes.check_seated_once(api, event, 12)


def test_a_worker_dies_while_rating(stack, api, recovery):
    games = BATCH + 50
    job = scenes.previewed_import(api, games)
    with holding.writes_to(stack, "games_rating") as hold:  # the last write of the last batch
        api("POST", f"{job}confirm/")
        hold.caught().stop()
        assert stack.postgres.rows("SELECT count(*) FROM games_ladder WHERE midway") == [(1,)]
        assert api.all("ratings/") == []
    with recovery("worker killed while rating"):
        assert scenes.games_rated(api) == [games] * 4
    resumed = api.all("ratings/")
    api("POST", "ratings/rebuild/")
    scenes.games_rated(api)
    assert api.all("ratings/") == resumed


def test_a_worker_dies_while_importing(stack, api, recovery):
    job = scenes.previewed_import(api, 50)
    with holding.writes_to(stack, "games_result") as hold:  # players and games are written by then
        api("POST", f"{job}confirm/")
        hold.caught().stop()
        assert (api.all("games/"), api.all("players/")) == ([], [])
    with recovery("worker killed while importing"):
        scenes.await_import(api, job)
    scenes.check_imported_once(api, 50)


def test_a_worker_dies_while_playing_a_bots_card(stack, api, recovery):
    def cards():
        query = "SELECT plays FROM games_onlinegame JOIN games_game ON id = game_id"
        return stack.postgres.rows(f"{query} WHERE public_id = %s", made["id"])[0][0]

    body = {"rules": "classic", "mode": "online", "seats": [{"bot": "random"}] * 4}
    with holding.writes_to(stack, "games_gameevent") as hold:  # the first hand's last card
        made = api("POST", "games/", body)
        hold.caught().stop()
        played = cards()
    with recovery("worker killed while playing a bot's card"):
        until(lambda: cards() != played)
    game = f"games/{made['id']}/"
    until(lambda: api("GET", game)["status"] == "confirmed")
    assert played
    assert cards().startswith(played)
    assert list(replay(api("GET", f"{game}record/")).totals) == api("GET", game)["totals"]
    assert [event["kind"] for event in api.all(f"{game}events/")] == ["hand"] * 6 + ["result"]
