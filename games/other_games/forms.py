from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.presets import make_rules
from games.house_rules.forms.choice import RulesForm
from games.models import OtherGame
from games.models.other_games import Playable, RulesOrGame
from games.other_games.queries import games_on_offer, has_results, salad_name
from salad_league.clubs.models import Club
from salad_league.core.web.forms import SignedField, field_of

SALAD_ONLY = ("rules", "deck", "dampened")


class OtherGameForm(forms.Form):
    name = field_of(OtherGame, "name")
    high_wins = forms.TypedChoiceField(
        label=_("Who wins"),
        choices=[(True, _("The highest score")), (False, _("The lowest score"))],
        coerce=lambda text: text == "True",
        widget=forms.RadioSelect,
    )
    total = field_of(OtherGame, "total", form_class=SignedField)
    retired = field_of(
        OtherGame,
        "retired",
        help_text=_("It is no longer offered. Its results and ratings stay."),
    )

    def __init__(self, game: OtherGame | None = None, **options: Any) -> None:
        super().__init__(**options)
        if game is None:
            del self.fields["retired"]
            return
        self.initial = {name: getattr(game, name) for name in self.fields}
        if has_results(game):
            self.fields["high_wins"].disabled = True
            self.fields["high_wins"].help_text = _("It has results, so this cannot change.")


class PlayForm(RulesForm):
    """Asks which game is played, if the club has others, and for Salad under which rules.

    `current` is the night or season being changed. With `begun`, its game is settled.
    """

    game = forms.ChoiceField(
        label=pgettext_lazy("kind of game", "Game"),
        required=False,
        widget=forms.Select({"data-other-game": True}),
        error_messages={"invalid_choice": _("That game is no longer on offer. Choose again.")},
    )

    def __init__(
        self, club: Club, current: Playable | None = None, begun: bool = False, **options: Any
    ) -> None:
        super().__init__(club=club, current=current.ruleset if current else None, **options)
        self.other_game = current.other_game if current else None
        offered = [] if begun else games_on_offer(club, self.other_game)
        self.games = {game.public_id: game for game in offered}
        field = cast(forms.ChoiceField, self.fields["game"])
        field.choices = [("", salad_name()), *self.games.items()]
        if not offered:
            del self.fields["game"]
        for name in SALAD_ONLY:
            if self.other_game:
                del self.fields[name]
            elif offered:
                self.fields[name].widget.attrs["data-salad-only"] = True

    @staticmethod
    def initial_for(rules: RulesOrGame) -> dict[str, object]:
        if isinstance(rules, OtherGame):
            return {"game": rules.public_id}
        return RulesForm.initial_for(rules)

    def chosen(self) -> RulesOrGame:
        game = self.games.get(self.cleaned_data["game"]) if self.games else self.other_game
        return game or (make_rules() if self.other_game else self.chosen_rules())
