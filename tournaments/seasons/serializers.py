"""Defines what the routes of seasons take and give."""

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.other_games.serializers import PlayInput
from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Boolean, Date, DateTime, Integer, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input, ModelInput, Output, PublicOutput
from tournaments.common.serializers import LeagueSerializer
from tournaments.groups.serializers import LeagueInput
from tournaments.models import Entry, Season, Tournament
from tournaments.models.money import MAX_AMOUNT
from tournaments.models.seasons import MAX_NIGHTS
from tournaments.models.tournament import MAX_PLAYERS, MAX_ROUNDS
from tournaments.money.serializers import TermsInput
from tournaments.seasons.queries.seasons import best_nights_warning
from tournaments.seasons.queries.table import SeasonRow
from tournaments.seasons.services.scheduling import MAX_WEEKS_APART
from tournaments.seasons.services.seasons import EDITABLE


class SeasonInput(PlayInput, LeagueInput, ModelInput):
    dues = Integer(min_value=0, max_value=MAX_AMOUNT, required=False, help_text="In cents.")
    position_points = serializers.ListField(
        child=Integer(), allow_empty=False, required=False, help_text="The winner's first."
    )

    class Meta:
        model = Season
        fields = [*EDITABLE, "rules", "deck", "dampened"]


class RhythmInput(Input):
    starts_at = DateTime(help_text="The first night. With no offset, in the club's time zone.")
    every_weeks = Integer(default=1, min_value=1, max_value=MAX_WEEKS_APART)
    skip = serializers.ListField(
        child=Date(), default=list, max_length=MAX_NIGHTS, help_text="Holidays, by date."
    )


class RunInput(RhythmInput, TermsInput):
    nights = Integer(min_value=1, max_value=MAX_NIGHTS)
    like = Text(required=False, help_text="A tournament whose settings and room they take.")
    venue = Text(required=False, allow_blank=True)
    rounds = Integer(source="planned_rounds", min_value=1, max_value=MAX_ROUNDS, required=False)
    capacity = Integer(min_value=1, max_value=MAX_PLAYERS, required=False, allow_null=True)


class SeasonCopyInput(RhythmInput):
    name = Text()


class NightCopyInput(Input):
    name = Text(required=False, help_text="At first numbered after the last night.")
    starts_at = DateTime(required=False, help_text="At first a week after the last night.")
    season = Text(required=False, allow_null=True, help_text="At first the same, if it is open.")


class ClosingInput(Input):
    cancel_unplayed = Boolean(default=False, help_text="Cancel the nights that have not begun.")


class RevisionInput(Input):
    reason = Text(help_text="What was corrected.")


class FinalInput(Input):
    players = Integer()
    starts_at = DateTime()
    rounds = Integer(default=1, min_value=1, max_value=MAX_ROUNDS)


class AwayInput(Input):
    player = Text()
    away = Boolean(default=True, help_text="False if they can play after all.")


class FinalCardsInput(Input):
    cards = serializers.DictField(child=Text(), help_text="By player: a card such as `KS`.")


class ScoringSerializer(Output):
    method = serializers.ChoiceField(Season.METHODS)
    best_nights = serializers.IntegerField(allow_null=True)
    qualifying_games = serializers.IntegerField()
    position_points = serializers.ListField(child=serializers.IntegerField())


class SeasonSerializer(PublicOutput, ScoringSerializer, LeagueSerializer):
    name = serializers.CharField()
    is_closed = serializers.BooleanField()
    minimum_field = serializers.IntegerField()
    promoted = serializers.IntegerField(help_text="How many go up and down between two divisions.")
    dues = serializers.IntegerField(help_text="In cents.")
    rules = serializers.CharField(source="rules_key", help_text="A key, or an other game's id.")
    ruleset = serializers.CharField(source="ruleset.digest", allow_null=True)


class SeasonDetailSerializer(SeasonSerializer):
    warning = serializers.SerializerMethodField(
        help_text="A sentence if `best_nights` is more than the nights planned, or else empty."
    )

    def get_warning(self, season: Season) -> str:
        return best_nights_warning(season)


class FixtureSerializer(Output):
    id = serializers.CharField(source="night.public_id", help_text="The tournament.")
    name = serializers.CharField(source="night.name")
    starts_at = serializers.DateTimeField(source="night.starts_at")
    status = serializers.ChoiceField(Tournament.Status.choices, source="night.status")
    is_final = serializers.BooleanField(source="night.is_season_final")
    counts = serializers.BooleanField(help_text="Finished, with the minimum field, and no final.")


class AddedNightsSerializer(Output):
    nights = FixtureSerializer(many=True)


class CountedNightSerializer(Output):
    id = serializers.CharField()
    name = serializers.CharField()
    day = serializers.DateField()


class SeasonCellSerializer(Output):
    index = serializers.IntegerField(help_text="Into the table's `nights`.")
    rank = serializers.IntegerField(
        allow_null=True, help_text="On that night. Null if they had only byes and void games."
    )
    worth = serializers.FloatField(source="cell.worth", help_text="Points, or against par.")
    dropped = serializers.BooleanField(source="cell.dropped")


class SeasonRowSerializer(PlayerRow):
    rank = serializers.IntegerField(source="line.rank", allow_null=True)
    score = serializers.FloatField(help_text="Points, or the average against par.")
    exact_score = serializers.CharField(source="score", help_text="As a fraction: `37/4`.")
    average = serializers.FloatField(allow_null=True, help_text="Null if the season mixes games.")
    games = serializers.IntegerField(source="line.games")
    nights_won = serializers.IntegerField(source="line.nights_won")
    tie = serializers.CharField(help_text="A sentence on how a tie was settled, or empty.")
    is_champion = serializers.BooleanField(help_text="In an open season: if it ended now.")
    nights = serializers.SerializerMethodField(help_text="Those that they played.")
    race = serializers.ListField(
        child=serializers.FloatField(allow_null=True), help_text="The score after each night."
    )

    @extend_schema_field(SeasonCellSerializer(many=True))
    def get_nights(self, row: SeasonRow) -> object:
        played = [
            {"index": at, "rank": cell.finish.rank or None, "cell": cell}
            for at, cell in enumerate(row.line.cells)
            if cell
        ]
        return SeasonCellSerializer(played, many=True).data


class SeasonTableSerializer(Output):
    revision = serializers.IntegerField(
        source="revision.number", allow_null=True, help_text="Null unless it is frozen."
    )
    scoring = ScoringSerializer()
    net = serializers.BooleanField(help_text="Whether handicaps are counted in it.")
    nights = CountedNightSerializer(many=True)
    rows = SeasonRowSerializer(many=True)


class SeasonRevisionSerializer(Output):
    number = serializers.IntegerField()
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()


class SeedSerializer(PlayerRow):
    rank = serializers.IntegerField(allow_null=True, help_text="In the season's table.")
    status = serializers.ChoiceField(Entry.Status.choices, source="entry.status")
    card = serializers.CharField(allow_null=True, help_text="Cut by those who share a rank.")


class SeasonFinalSerializer(Output):
    tournament = serializers.CharField()
    seeds = SeedSerializer(many=True)


class FeatSerializer(PlayerRow):
    game = serializers.CharField(source="game.public_id", allow_null=True)


class ClubRecordSerializer(Output):
    key = serializers.CharField()
    title = serializers.CharField()
    table_size = serializers.IntegerField(allow_null=True)
    figure = serializers.FloatField()
    holders = FeatSerializer(many=True)
    others = serializers.IntegerField(help_text="How many more are level with these.")


class ChampionSerializer(Output):
    player = serializers.CharField(source="public_id")
    name = serializers.CharField(source="*")


class TitleSerializer(Output):
    season = serializers.CharField(source="season.public_id")
    name = serializers.CharField(source="season.name")
    champions = ChampionSerializer(many=True)


class PodiumSerializer(PlayerRow):
    rank = serializers.IntegerField(source="standing.rank")
    against_par = serializers.FloatField(source="standing.against_par")


class LeaderSerializer(PlayerRow):
    rank = serializers.IntegerField(source="row.line.rank")
    rank_before = serializers.IntegerField(allow_null=True)
    score = serializers.FloatField(source="row.score")


class NightSummarySerializer(Output):
    players = serializers.IntegerField()
    games = serializers.IntegerField()
    podium = PodiumSerializer(many=True)
    highlights = ClubRecordSerializer(many=True)
    leaders = LeaderSerializer(many=True, help_text="Of the season, just after this night.")


class SeasonFilters(PageQuery):
    closed = serializers.BooleanField(source="is_closed", required=False)
