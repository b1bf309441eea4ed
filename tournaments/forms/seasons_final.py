from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.card_text import SYMBOLS, rank_text
from games.engine.cards import PACK, Card, suit_of
from salad_league.clubs.models import Player
from tournaments.forms.seasons_fields import start_field
from tournaments.models.tournament import MOST_ROUNDS
from tournaments.queries.seasons_final import Seed
from tournaments.ranking.cuts import card_height
from tournaments.seating.sizes import SMALLEST_TABLE


class FinalForm(forms.Form):
    players = forms.IntegerField(label=_("Players"), initial=4, min_value=SMALLEST_TABLE)
    starts_at = start_field(_("Date and time"))
    rounds = forms.IntegerField(label=_("Rounds"), initial=1, min_value=1, max_value=MOST_ROUNDS)


class CardsForm(forms.Form):
    """A card for each who shares a rank."""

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
