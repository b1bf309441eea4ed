"""A season that is shorter than was planned."""

import pytest

from salad_league.core.errors import Conflict
from tests.support import build
from tests.support.api import Api
from tests.support.browsing import url
from tests.tournaments.seasons.build import FINAL, play, play_round, season
from tournaments.seasons.services import final, seasons
from tournaments.seasons.services import nights as seasons_nights

WARNING = "The best 3 nights count, but only 2 are planned, so none is dropped."


def statuses(winter):
    return list(winter.nights.order_by("starts_at").values_list("status", flat=True))


@pytest.fixture
def winter(club):
    made, nights = season(club)
    play(nights[0], build.players(club, 4))
    return made


def test_the_page_cancels_unplayed_nights_only_when_told_to(winter, desk):
    final.create_final(winter, 4, FINAL, by=None)
    address = url("season-close", winter)
    assert "3 nights have not been played" in desk.get(address).text
    assert "is not finished" in desk.post(address).text
    assert statuses(winter) == ["finished", "open", "open", "open"]
    assert "Champion" in desk.post(address, {"cancel_unplayed": ""}, follow=True).text
    assert statuses(winter) == ["finished", "cancelled", "cancelled", "cancelled"]
    assert winter.club.audit_entries.filter(action="tournament.cancelled").count() == 3
    assert winter.revisions.get().lines.filter(is_champion=True).count() == 1


def test_the_api_does_the_same(winter, organiser):
    api, path = Api(organiser), f"seasons/{winter.public_id}/close/"
    assert api.refused(409, "POST", path)["code"] == "night_open"
    assert api.post(path, {"cancel_unplayed": True})["number"] == 1
    assert statuses(winter) == ["finished", "cancelled", "cancelled"]


def test_a_night_under_way_keeps_every_night_as_it_is(winter, desk):
    play_round(winter.nights.order_by("starts_at")[1], build.players(winter.club, 4))
    assert "cancel_unplayed" not in desk.get(url("season-close", winter)).text
    with pytest.raises(Conflict, match="night 2 is not finished"):
        seasons_nights.close_early(winter, by=None)
    assert statuses(winter) == ["finished", "running", "open"]


def test_organisers_are_warned_of_more_best_nights_than_nights(club, desk, client, organiser):
    winter, nights = season(club, best_nights=3)
    api, path = Api(organiser), f"seasons/{winter.public_id}/"
    assert api.get(path)["warning"] == ""
    seasons_nights.cancel_night(nights[0], by=None)
    assert api.get(path)["warning"] == WARNING
    for page in ("season", "season-nights"):
        assert WARNING in desk.get(url(page, winter)).text
        assert WARNING not in client.get(url(page, winter)).text
    assert "best 9 nights" in api.ok("PATCH", path, {"best_nights": 9})["warning"]
    seasons.update_season(winter, method="average", by=None)
    assert api.get(path)["warning"] == ""
