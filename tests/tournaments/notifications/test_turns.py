import pytest

from games.models import OnlineGame
from games.models.online import DAY
from games.online.queries.state import state_of, table_of
from games.online.services.guests import start_guest_game
from games.online.services.start import start_online_game
from salad_league.accounts.services import mark_verified
from salad_league.clubs.services.links import issue_link
from tests.support import build
from tests.support.mail_rows import from_now, reachable
from tests.support.sweeps import sweep_once
from tests.tournaments.archive.busy import play_out


def notices(smtp, *, minutes):
    """Gives the letters that arrive once the last card is so many minutes old."""
    OnlineGame.objects.update(moved_at=from_now(minutes=-minutes))
    return smtp.collect() + smtp.collect()


def game_of(club, clock):
    people = [reachable(club, name) for name in ("Ann", "Bo", "Cy")]
    for player in people:
        issue_link(player, by=None)
    return start_online_game(club, build.CLASSIC, people, clock=clock, by=None)


def test_a_player_who_is_not_looking_gets_one_letter_for_each_turn(smtp, club):
    game = game_of(club, DAY)
    assert notices(smtp, minutes=0) == []
    [letter] = notices(smtp, minutes=5)
    assert (letter["To"], letter["Subject"]) == ("bo@example.org", "[Hall] It is your turn")
    assert game.online_path in letter.text
    assert notices(smtp, minutes=60) == []
    play_out(game, 1)
    assert [letter["To"] for letter in notices(smtp, minutes=5)] == ["cy@example.org"]


@pytest.mark.parametrize("clock", [None, 3600])
def test_no_other_clock_sends_letters(smtp, club, clock):
    game_of(club, clock)
    assert notices(smtp, minutes=5) == []


@pytest.mark.parametrize("is_verified", [True, False])
def test_in_a_guests_game_only_a_confirmed_account_is_told(smtp, db, is_verified):
    user = build.user()
    if is_verified:
        mark_verified(user)
    game = start_guest_game(build.CLASSIC, user=user, address="", clock=DAY).game
    while game.seats.get(position=state_of(table_of(game)).turn).bot:
        sweep_once()
    assert [letter["To"] for letter in notices(smtp, minutes=5)] == [user.email] * is_verified
