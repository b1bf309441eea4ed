from io import StringIO

from django.core.management import call_command

from games.ratings.queries import club_ratings
from salad_league.clubs.models import Club
from tournaments.rounds.queries.progress import next_step
from tournaments.seasons.queries.seasons import final_of, nights_of
from tournaments.seasons.queries.table import official_table


def test_the_demo_club_is_added_once_with_a_season_behind_it_and_a_night_in_progress(db):
    for _ in range(2):
        call_command("demo", stdout=StringIO())
    club = Club.objects.get()
    assert "made up" in club.name
    assert "made up" in club.description
    assert club.players.count() == 200
    assert len(club_ratings(club)) == club.players.filter(seats__isnull=False).distinct().count()

    last, current = club.seasons.order_by("pk")
    table = official_table(last)
    assert table.revision.number == 1
    assert table.champions
    assert any(cell.dropped for row in table.rows for cell in row.line.played)
    assert final_of(last).status == "finished"
    steps = [next_step(night)[0] for night in nights_of(current)]
    assert steps == ["done"] * 19 + ["score"] + ["seat"] * 3
    assert {night.entries.count() for night in nights_of(current)[:20]} == {40}
