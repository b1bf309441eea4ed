from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.models import Club
from salad_league.clubs.queries import groups_with_players
from salad_league.core.web.forms import field_of
from tournaments.models import Post

ROSTER, EVERYONE = "roster", "everyone"


class PostForm(forms.Form):
    subject = field_of(Post, "subject", help_text=_("Such as “No cards tonight: snow”."))
    text = field_of(Post, "text", widget=forms.Textarea({"rows": 4}))
    audience = forms.ChoiceField(label=_("Who should be told?"), initial=ROSTER)
    mail = forms.BooleanField(label=_("Write to those who get mail"), required=False, initial=True)

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        seasons = club.seasons.filter(is_closed=False, regulars__is_spare=False).distinct()
        self.seasons = {season.public_id: season for season in seasons.order_by("pk")}
        self.groups = {each.public_id: each for each in groups_with_players(club)}
        regulars = gettext("The regulars of %(season)s")
        self.fields["audience"].choices = [  # type: ignore[attr-defined]
            (ROSTER, _("The club's active players")),
            *((key, regulars % {"season": season}) for key, season in self.seasons.items()),
            *((key, group.name) for key, group in self.groups.items()),
            (EVERYONE, _("Everyone, even with no game for a year")),
        ]
        if not settings.MAIL_CONFIGURED:
            del self.fields["mail"]

    def details(self) -> dict[str, Any]:
        """Gives the arguments of `publish`."""
        data = dict(self.cleaned_data)
        audience = data.pop("audience")
        return data | {
            "season": self.seasons.get(audience),
            "group": self.groups.get(audience),
            "with_lapsed": audience == EVERYONE,
        }
