from tests.support import build
from tests.tournaments.seasons.build import play, season


def test_a_season_is_changed_and_closed_through_the_services(office, club, logged):
    winter, nights = season(club, nights=2)
    play(nights[0], build.players(club, 4))
    office.change(winter, best_nights=5)
    assert "is not finished" in office.act("close", winter).text
    office.act("cancel", nights[1])
    office.act("close", winter)
    assert "is closed" in office.change(winter, best_nights=6).text
    assert winter.revisions.get().scoring["best_nights"] == 5
    assert logged(club) == [
        "season.changed",
        "tournament.cancelled",
        "season.closed",
        "season.frozen",
    ]
