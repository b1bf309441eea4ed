from rest_framework import serializers

from games.models import Game
from salad_league.clubs.api.filters import PlayerId, RowId
from salad_league.core.api.fields import Choice
from salad_league.core.api.filters import PeriodFilters, Since, Until


class GameFilters(PeriodFilters):
    player = PlayerId(source="seats__player", help_text="Only games that seat this player.")
    status = Choice(Game.Status.choices, required=False)
    mode = Choice(Game.Mode.choices, required=False)
    rated = serializers.BooleanField(required=False)
    tournament = RowId(lambda club: club.tournaments.all(), source="tournament_key")
    round = serializers.IntegerField(
        source="round_number", required=False, min_value=1, max_value=9999
    )
    since = Since("played_on")
    until = Until("played_on")


class RatingChangeFilters(PeriodFilters):
    game = RowId(lambda club: club.games.all(), source="step__game__public_id")
    since = Since("step__played_on")
    until = Until("step__played_on")
