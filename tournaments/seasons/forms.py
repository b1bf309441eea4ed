from datetime import date
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.card_text import SYMBOLS, rank_text
from games.engine.cards import PACK, Card, suit_of
from games.other_games.forms import PlayForm
from salad_league.clubs.models import Club, Player
from salad_league.core.web.forms import field_of
from tournaments.common.forms import DatedForm, FoldingForm, start_field
from tournaments.lifecycle.forms import SizesField
from tournaments.models import Season, SeasonRevision, Tournament
from tournaments.models.seasons import MAX_NIGHTS
from tournaments.models.tournament import MAX_ROUNDS
from tournaments.money.amounts import as_money
from tournaments.ranking.cuts import card_height
from tournaments.rounds.queries.cuts import Seed
from tournaments.seasons.services.scheduling import MAX_WEEKS_APART, Rhythm, next_start
from tournaments.seasons.services.seasons import EDITABLE
from tournaments.seating.sizes import MIN_TABLE_SIZE

HOLIDAYS = 6
TOURNAMENTS_OFFERED = 50


class DatesWidget(forms.MultiWidget):
    def decompress(self, value: list[date] | None) -> list[date]:
        return value or []


class DatesField(forms.MultiValueField):
    """Asks for a few dates, each with a date picker of its own."""

    def __init__(self, **options: Any) -> None:
        places = range(1, HOLIDAYS + 1)
        widgets = [forms.DateInput({"type": "date", "aria-label": str(n)}) for n in places]
        fields = [forms.DateField(required=False) for _place in places]
        super().__init__(
            fields, widget=DatesWidget(widgets), require_all_fields=False, required=False, **options
        )

    def compress(self, data_list: list[date | None]) -> list[date]:
        return [day for day in data_list if day]


class TournamentField(forms.ModelChoiceField[Tournament]):
    def __init__(self, **options: Any) -> None:
        super().__init__(Tournament.objects.none(), to_field_name="public_id", **options)

    def offer(self, tournaments: QuerySet[Tournament]) -> None:
        """Offers the latest of these tournaments."""
        latest = tournaments.order_by("-starts_at")[:TOURNAMENTS_OFFERED]
        offered = tournaments.filter(pk__in=latest.values("pk"))
        self.queryset = offered.order_by("-starts_at")

    def label_from_instance(self, obj: Tournament) -> str:
        facts = [date_format(localtime(obj.starts_at))]
        if obj.fee:
            facts.append(gettext("Fee: %(fee)s") % {"fee": as_money(obj.fee, obj.club.currency)})
        return f"{obj} ({' · '.join(facts)})"


class SeasonForm(PlayForm, FoldingForm):
    ADVANCED: tuple[str, ...] = ("deck", "dampened")

    name = field_of(Season, "name", help_text=_("Such as “Winter league”."))
    method = field_of(Season, "method")
    best_nights = field_of(Season, "best_nights")
    qualifying_games = field_of(Season, "qualifying_games")
    position_points = SizesField(
        label=_("Points by position"),
        max_length=600,
        initial=list(Season().position_points),
        help_text=_("The winner's first. Later places earn none."),
    )
    minimum_field = field_of(Season, "minimum_field")

    field_order = [*EDITABLE, "game", "rules"]

    @classmethod
    def initial_from(cls, season: Season) -> dict[str, object]:
        fields = {name: getattr(season, name) for name in EDITABLE}
        return fields | cls.initial_for(season.rules_or_game)

    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in EDITABLE if name in self.fields}


class RhythmForm(forms.Form):
    starts_at = start_field(_("First night"))
    every_weeks = forms.IntegerField(
        label=_("Weeks between nights"), initial=1, min_value=1, max_value=MAX_WEEKS_APART
    )
    skip = DatesField(
        label=_("Holidays to skip"),
        help_text=_("Dates on which a night would fall. The season ends that much later."),
    )

    def rhythm(self) -> Rhythm:
        data = self.cleaned_data
        return Rhythm(data["starts_at"], data["every_weeks"], data["skip"])


class RunFields(RhythmForm):
    SETTINGS = ("venue", "planned_rounds", "capacity")

    nights = forms.IntegerField(label=_("Number of nights"), min_value=1, max_value=MAX_NIGHTS)
    venue = field_of(Tournament, "venue")
    planned_rounds = field_of(Tournament, "planned_rounds", label=_("Rounds each night"))
    capacity = field_of(Tournament, "capacity")
    like = TournamentField(
        label=_("Copy the other settings and the room from"),
        required=False,
        empty_label=_("Nowhere: use the usual settings"),
    )

    field_order = ["starts_at", "nights"]

    def offer_models(self, club: Club) -> None:
        cast(TournamentField, self.fields["like"]).offer(club.tournaments.all())

    @classmethod
    def initial_after(cls, night: Tournament) -> dict[str, object]:
        settings = {name: getattr(night, name) for name in cls.SETTINGS}
        return settings | {"starts_at": next_start(night)}

    def run(self) -> dict[str, Any]:
        """Returns the arguments of `add_nights`."""
        given = {name: self.cleaned_data[name] for name in ("nights", "like", *self.SETTINGS)}
        return given | {"rhythm": self.rhythm()}


class RunForm(RunFields):
    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        self.offer_models(club)


class NewSeasonForm(SeasonForm, RunFields):
    """Asks for a season and its nights in one step."""

    ADVANCED = ("every_weeks", "capacity", "deck", "dampened", "like")

    field_order = [
        "name",
        "starts_at",
        "nights",
        "skip",
        "venue",
        "planned_rounds",
        "game",
        "rules",
    ]

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(club=club, **options)
        self.offer_models(club)


class CopySeasonForm(RhythmForm):
    name = field_of(Season, "name", label=_("Name of the new season"))

    field_order = ["name"]


class CopyNightForm(forms.Form):
    name = field_of(Tournament, "name")
    starts_at = start_field(_("Date and time"))
    season = forms.ModelChoiceField(
        Season.objects.none(),
        label=_("Season"),
        to_field_name="public_id",
        required=False,
        help_text=_("A night in a season is played by the season's rules."),
    )

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        field = cast("forms.ModelChoiceField[Season]", self.fields["season"])
        field.queryset = club.seasons.filter(is_closed=False).order_by("-pk")
        field.empty_label = gettext("None: a tournament on its own")


class JoinForm(forms.Form):
    tournament = TournamentField(label=_("Tournament"), empty_label=_("Choose"))

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        alone = club.tournaments.filter(season=None)
        cast(TournamentField, self.fields["tournament"]).offer(alone)


class MoveForm(DatedForm):
    starts_at = start_field(_("New date and time"))


class ReasonForm(forms.Form):
    reason = field_of(
        SeasonRevision,
        "reason",
        label=_("What was corrected"),
        help_text=_("Shown with the table."),
    )


class FinalForm(forms.Form):
    players = forms.IntegerField(label=_("Players"), initial=4, min_value=MIN_TABLE_SIZE)
    starts_at = start_field(_("Date and time"))
    rounds = forms.IntegerField(label=_("Rounds"), initial=1, min_value=1, max_value=MAX_ROUNDS)


class CardsForm(forms.Form):
    """Asks for the card of each player who shares a rank."""

    def __init__(self, seeds: list[Seed], **options: Any) -> None:
        super().__init__(**options)
        self.players = [seed.player for seed in seeds if seed.card]
        choices = [
            (card, rank_text(card[0]) + SYMBOLS[suit_of(card)])
            for card in sorted(PACK, key=card_height, reverse=True)
        ]
        for seed in seeds:
            if seed.card:
                label = gettext("%(name)s, rank %(rank)d") % {
                    "name": seed.player,
                    "rank": seed.rank,
                }
                field = forms.ChoiceField(label=label, choices=choices, initial=seed.card)
                self.fields[seed.player.public_id] = field

    def cards(self) -> dict[Player, Card]:
        return {player: self.cleaned_data[player.public_id] for player in self.players}
