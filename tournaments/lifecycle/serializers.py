from rest_framework import serializers

from games.other_games.serializers import PlayInput
from salad_league.clubs.api.filters import PlayerId, RowId
from salad_league.core.api.fields import Boolean, Choice, Integer
from salad_league.core.api.filters import PeriodFilters, SearchFilters, Since, Until
from salad_league.core.api.serializers import ModelInput
from tournaments.groups.serializers import LeagueInput
from tournaments.lifecycle.services import MONEY
from tournaments.models import Tournament
from tournaments.models.league_settings import LEAGUE_SETTINGS
from tournaments.models.questions import MAX_QUESTIONS
from tournaments.models.tournament import MAX_ROUNDS
from tournaments.money.serializers import TermsInput
from tournaments.questions.serializers import QuestionInput
from tournaments.ranking.standings import MEASURES
from tournaments.seating.sizes import MAX_TABLE_SIZE, MIN_TABLE_SIZE


class TournamentFilters(PeriodFilters, SearchFilters):
    status = Choice(Tournament.Status.choices, required=False)
    season = RowId(lambda club: club.seasons.all(), source="season__public_id")
    player = PlayerId(help_text="Only those that this player has an entry in, even if withdrawn.")
    since = Since("starts_at__date")
    until = Until("starts_at__date")


class TournamentInput(PlayInput, TermsInput, LeagueInput, ModelInput):
    rounds = Integer(source="planned_rounds", min_value=1, max_value=MAX_ROUNDS, required=False)
    table_sizes = serializers.ListField(
        child=Integer(min_value=MIN_TABLE_SIZE, max_value=MAX_TABLE_SIZE),
        allow_empty=False,
        required=False,
        help_text="The sizes allowed, the preferred one first.",
    )
    measures = serializers.ListField(
        child=Choice(list(MEASURES)),
        allow_empty=False,
        required=False,
        help_text="What ranks the players, then what breaks ties.",
    )
    questions = serializers.ListField(
        child=QuestionInput(), max_length=MAX_QUESTIONS, required=False
    )

    class Meta:
        model = Tournament
        fields = [
            "name",
            "rules",
            "deck",
            "dampened",
            "rounds",
            "starts_at",
            "venue",
            "description",
            "registration",
            "registration_opens_at",
            "registration_closes_at",
            "capacity",
            "table_sizes",
            "table_count",
            "format",
            "swiss_reach",
            "top_cut",
            "round_minutes",
            "measures",
            "missed_round_charge",
            "rated",
            *MONEY,
            "questions",
            *LEAGUE_SETTINGS,
        ]


class TournamentChangeInput(TournamentInput):
    confirm = Boolean(required=False, help_text="Move it in spite of a 409 `confirm_move`.")

    class Meta(TournamentInput.Meta):
        fields = [*TournamentInput.Meta.fields, "confirm"]
