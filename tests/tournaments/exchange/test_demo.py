from io import StringIO

from django.core.management import call_command

from games.queries.ratings import club_ratings
from salad_league.clubs.models import Club
from tournaments.queries.desk import next_step


def test_the_demo_club_is_added_once_with_a_night_in_progress(db):
    for _ in range(2):
        call_command("demo", stdout=StringIO())
    club = Club.objects.get()
    assert "made up" in club.name
    assert len(club_ratings(club)) == club.players.count()
    steps = [next_step(night)[0] for night in club.tournaments.order_by("starts_at")]
    assert steps == ["done", "done", "done", "score", "seat"]
