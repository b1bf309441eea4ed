"""Asks how to start an online game, as a guest or for a club's players."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.rules import MIN_PLAYERS
from games.house_rules.forms.choice import RulesForm
from games.models import Seat
from games.models.online import CLOCKS, MAX_ONLINE_PLAYERS
from games.online.queries.seats import cannot_sit
from games.online.services.start import Bot
from salad_league.clubs.models import Club, Player
from salad_league.clubs.queries import by_name
from salad_league.core.web.forms import field_of

SIZES = range(MIN_PLAYERS, MAX_ONLINE_PLAYERS + 1)


class OnlineForm(RulesForm):
    clock = forms.TypedChoiceField(
        label=_("Time for a turn"),
        choices=[("", _("No limit")), *CLOCKS.items()],
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("When it runs out, a bot plays that card."),
    )


class GuestGameForm(OnlineForm):
    name = field_of(Seat, "name", label=_("Your name"), initial="")
    players = forms.TypedChoiceField(
        label=_("Players at the table"), choices=[(n, n) for n in SIZES], coerce=int, initial=4
    )
    level = forms.ChoiceField(
        label=_("How well the bots play"), choices=Seat.Level.choices, initial=Seat.Level.MEDIUM
    )
    invite = forms.BooleanField(required=False)  # a button

    def clean(self) -> None:
        if self.cleaned_data["invite"] and self.cleaned_data.get("name") == "":
            self.add_error("name", _("Give a name for your friends to see."))


class ClubGameForm(OnlineForm):
    rated = forms.BooleanField(
        label=_("Counts for the ratings"),
        initial=True,
        required=False,
        help_text=_("A game with a bot never does."),
    )

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(club=club, **options)
        self.shut_out: list[Player] = []
        self.known: dict[str, Player | Bot] = {level: Bot(level) for level in Seat.Level.values}
        players = by_name(club.players.filter(anonymised_at=None))
        self.known |= {player.public_id: player for player in players}
        bots = [(key, gettext("Bot: %s") % label) for key, label in Seat.Level.choices]
        choices = [
            ("", gettext("Nobody")),
            (gettext("Bots"), bots),
            (gettext("Players"), [(player.public_id, str(player)) for player in players]),
        ]
        for number in range(1, MAX_ONLINE_PLAYERS + 1):
            self.fields[f"seat{number}"] = forms.ChoiceField(
                label=_("Seat %(number)d") % {"number": number},
                required=number <= MIN_PLAYERS,
                choices=choices,
            )

    @property
    def seats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("seat")]

    @property
    def sitters(self) -> list[Player | Bot]:
        chosen = (self.cleaned_data.get(seat.name) for seat in self.seats)
        return [self.known[key] for key in chosen if key]

    def clean(self) -> None:
        self.shut_out = cannot_sit([each for each in self.sitters if isinstance(each, Player)])
        for player in self.shut_out:
            message = _(
                "%(name)s has neither an account nor a private link, and so could not sit down. "
                "Give them a link from their page first."
            )
            self.add_error(None, message % {"name": player})
