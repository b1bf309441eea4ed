from rest_framework import serializers

from salad_league.clubs.api.filters import PlayerId, RowId
from salad_league.core.api.fields import Choice
from salad_league.core.api.filters import PeriodFilters, SearchFilters, Since, Until
from salad_league.core.api.paging import PageQuery
from tournaments.models import Entry, Round, Tournament


class TournamentFilters(PeriodFilters, SearchFilters):
    status = Choice(Tournament.Status.choices, required=False)
    season = RowId(lambda club: club.seasons.all(), source="season__public_id")
    player = PlayerId(help_text="Only those that this player has an entry in, even if withdrawn.")
    since = Since("starts_at__date")
    until = Until("starts_at__date")


class EntryFilters(SearchFilters):
    status = Choice(Entry.Status.choices, required=False)
    player = PlayerId()


class RoundFilters(PageQuery):
    status = Choice(Round.Status.choices, required=False)


class PenaltyFilters(PageQuery):
    player = PlayerId(source="entry__player")


class WishFilters(PageQuery):
    player = PlayerId(help_text="Theirs, and those that keep another apart from them.")


class SeasonFilters(PageQuery):
    closed = serializers.BooleanField(source="is_closed", required=False)
