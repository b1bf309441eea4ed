from typing import Any

from games.ratings import services as ratings
from salad_league.clubs.models import Club
from salad_league.core.addresses import absolute_url
from salad_league.core.commands import DatabaseCommand
from tournaments.setup import demo


class Command(DatabaseCommand):
    help = "Add a made-up club whose games were played by the engine. Operators can run it."

    def handle(self, *args: Any, **options: Any) -> None:
        if club := Club.objects.filter(slug=demo.SLUG).first():
            self.stdout.write(f"{club} is there already: {absolute_url(club.get_absolute_url())}")
            return
        club = demo.add_demo_club()
        ratings.catch_up(club)
        self.stdout.write(f"Added {club}: {absolute_url(club.get_absolute_url())}")
