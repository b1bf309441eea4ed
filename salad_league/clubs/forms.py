from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.access import Access
from salad_league.clubs.models import Club, Player, Role, time_zones
from salad_league.clubs.queries import by_name, players_named
from salad_league.core.text import name_key
from salad_league.core.web.forms import field_of
from salad_league.core.web.languages import Language, current_language


def time_zone_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        initial="America/Toronto",
        widget=forms.Select({"data-time-zone": ""}),
    )


def visibility_field() -> forms.TypedChoiceField:
    """Asks who may see the club, with no answer ticked beforehand."""
    members = _("Members only. Nobody else sees any of it. You invite members by a link.")
    anyone = _(
        "Anyone. The web can see your nights, players' names, results and ratings, and register. "
        "Phone numbers, addresses and who is coming stay private."
    )
    return forms.TypedChoiceField(
        label=_("Who can see the club?"),
        choices=[(False, members), (True, anyone)],
        coerce=lambda chosen: chosen == "True",
        widget=forms.RadioSelect,
    )


class PlayerField(forms.ChoiceField):
    """Gives one of the players offered, or None."""

    def offer(self, players: list[Player], nobody: str) -> None:
        self.players = {player.public_id: player for player in players}
        self.choices = [("", nobody), *((key, str(p)) for key, p in self.players.items())]

    def clean(self, value: Any) -> Player | None:
        return self.players.get(super().clean(value))


class NameFinder:
    """Finds the player whom a typed name means, or gives back a name that may be added."""

    def __init__(self, club: Club, *, add_new: bool, exact: bool = False) -> None:
        self.add_new, self.exact = add_new, exact
        self.players = [(p, name_key(str(p)), name_key(p.name)) for p in club.players.all()]

    def find(self, name: str) -> Player | str:
        key = name_key(name)
        found = [p for p, _shown, _bare in self.players if str(p) == name] or [
            p for p, shown, bare in self.players if key in (shown, bare)
        ]
        if not (found or self.add_new):  # where new names are welcome, it may be a new person
            found = [p for p, shown, _bare in self.players if shown.startswith(key)]
            # “Ann” and “Ann L” are short for Ann Leeson, but “Ann Lee” is a name of its own.
            is_whole = len(key.partition(" ")[2]) > 1
            if len(found) == 1 and (self.exact or is_whole):
                message = _("Is this %(name)s? Type the whole name, or tick the box to add it.")
                raise forms.ValidationError(message % {"name": found[0]})
        if len(found) > 1:
            message = _("This could be %(names)s. Type more, with any “known as” in brackets.")
            raise forms.ValidationError(message % {"names": " / ".join(map(str, found[:5]))})
        if not found and not self.add_new:
            message = _("No player has this name. Check it, or tick the box to add new names.")
            raise forms.ValidationError(message)
        return found[0] if found else name


class ClubForm(forms.Form):
    name = field_of(Club, "name")
    town = field_of(Club, "town")
    time_zone = time_zone_field()
    language = field_of(
        Club, "language", required=False, initial=current_language, choices=Language.choices
    )
    confirmation = field_of(Club, "confirmation")
    is_public = visibility_field()
    is_listed = field_of(Club, "is_listed")

    def clean_language(self) -> Any:
        return self.cleaned_data["language"] or self["language"].initial


class ClubSettingsForm(ClubForm):
    is_indexed = field_of(Club, "is_indexed")


class ClubPageForm(forms.Form):
    """Takes what the club's own page says of it."""

    description = field_of(Club, "description", widget=forms.Textarea({"rows": 5}))
    meets = field_of(Club, "meets")
    how_to_join = field_of(Club, "how_to_join", widget=forms.Textarea({"rows": 3}))


class PlayerForm(forms.Form):
    name = field_of(Player, "name")
    nickname = field_of(Player, "nickname")


class NewPlayerForm(PlayerForm):
    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        self.club = club

    def clean(self) -> None:
        namesakes = players_named(self.club, self.cleaned_data.get("name", ""))
        if self.cleaned_data.get("nickname") in [player.nickname for player in namesakes]:
            message = _("The club has a player of that name. Add a word that tells them apart.")
            self.add_error("nickname", message)


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(label=_("Role"), choices=Role.choices, coerce=Role)


class InvitationForm(forms.Form):
    def __init__(self, access: Access, **options: Any) -> None:
        super().__init__(**options)
        roles = [(role, role.label) for role in access.grantable_roles]
        player = PlayerField(
            label=_("They play as"),
            required=False,
            help_text=_("Their account gets this player's games and rating."),
        )
        player.offer(by_name(access.club.players.filter(user=None)), str(_("Nobody yet")))
        self.fields["role"] = forms.TypedChoiceField(label=_("Role"), choices=roles, coerce=Role)
        self.fields["player"] = player
