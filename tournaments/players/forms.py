from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.access import Access
from salad_league.clubs.forms import PlayerField
from salad_league.clubs.models import Club
from salad_league.clubs.queries import by_name
from salad_league.core.web.forms import field_of
from tournaments.models import Claim
from tournaments.players.services.claims import claimable
from tournaments.privacy.forms import GONE


class PairForm(forms.Form):
    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        players = by_name(club.players.filter(anonymised_at=None))
        for name, label in (("keep", _("The player to keep")), ("duplicate", _("The duplicate"))):
            self.fields[name] = field = PlayerField(label=label, error_messages=GONE)
            field.offer(players, str(_("Choose a player")))


class ClaimForm(forms.Form):
    def __init__(self, access: Access, **options: Any) -> None:
        super().__init__(**options)
        player = PlayerField(label=_("The name you played under"), error_messages=GONE)
        player.offer(by_name(claimable(access)), str(_("Choose a name")))
        self.fields.update(player=player, note=field_of(Claim, "note"))
