"""Fills in the start times of games that were stored without them."""

from django.db.models import Min
from django.utils import timezone

from salad_league.clubs.models import Club
from tournaments.models import Tournament


def fill_start_times(club: Club) -> None:
    """For a club that was just restored. The caller has its ratings replayed."""
    nights = Tournament.objects.filter(club=club).values_list("starts_at", "public_id")
    for start, key in sorted((timezone.localtime(at, club.zone).time(), key) for at, key in nights):
        played = club.games.filter(tournament_key=key)
        played.update(start_time=start)
        # A game outside any tournament follows those that were confirmed before it that day.
        days = played.exclude(number=None).values_list("played_on").annotate(Min("number"))
        for day, first in days:
            later = club.games.filter(played_on=day, tournament_key="", number__gt=first)
            later.update(start_time=start)
