from datetime import date
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Min


def fill_start_times(apps: Apps, schema_editor: object) -> None:
    """Gives stored games their position in the order played, and has every club rated again."""
    games = apps.get_model("games", "Game").objects
    nights = apps.get_model("tournaments", "Tournament").objects.values_list(
        "starts_at", "club__time_zone", "club", "public_id"
    )
    for start, club, key in sorted(
        (at.astimezone(ZoneInfo(zone)).time(), club, key) for at, zone, club, key in nights
    ):
        played = games.filter(club=club, tournament_key=key)
        played.update(start_time=start)
        days = played.exclude(number=None).values_list("played_on").annotate(Min("number"))
        for day, first in days:
            later = games.filter(club=club, played_on=day, tournament_key="", number__gt=first)
            later.update(start_time=start)
    apps.get_model("games", "Ladder").objects.update(stale_on=date.min, stale_number=0)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_order_played"),
        ("tournaments", "0001_initial"),
    ]

    operations = [migrations.RunPython(fill_start_times, migrations.RunPython.noop)]
