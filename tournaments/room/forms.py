from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.forms import PlayerField
from salad_league.clubs.models import Player
from salad_league.core.web.forms import field_of
from tournaments.models import RoomTable, Wish


class RoomTableForm(forms.Form):
    number = field_of(RoomTable, "number", min_value=1)
    name = field_of(RoomTable, "name", help_text=_("Such as “By the stage”."))
    out_of_use = forms.BooleanField(label=_("Out of use"), required=False)


class WishForm(forms.Form):
    def __init__(self, players: list[Player], **options: Any) -> None:
        super().__init__(**options)
        for field in self.fields.values():
            if isinstance(field, PlayerField):
                field.offer(players, gettext("Choose"))


class FixedTableForm(WishForm):
    player = PlayerField(label=_("Player"))
    table_number = field_of(Wish, "table_number", required=True, min_value=1)


class ApartForm(WishForm):
    player = PlayerField(label=_("Player"))
    apart_from = PlayerField(label=_("Never at a table with"))
