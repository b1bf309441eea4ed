"""How a request chooses the rules of a game or a tournament."""

from typing import Any

from django.utils.translation import gettext as _

from games.engine.presets import DECK_NAMES, PRESET_NAMES, is_preset, make_rules
from games.engine.rules import Rules
from games.queries.house_rules import find_house_rules
from salad_league.clubs.models import Club
from salad_league.core.api.errors import invalid_at
from salad_league.core.api.fields import Boolean, Choice, Text
from salad_league.core.api.serializers import Input


class RulesInput(Input):
    rules = Text(help_text=f"A preset ({', '.join(PRESET_NAMES)}), or the id of house rules.")
    deck = Choice(list(DECK_NAMES), required=False, help_text="For a preset. At first `standard`.")
    dampened = Boolean(
        required=False, help_text="For a preset: whether a combined hand counts a fifth."
    )


def take_rules(club: Club, fields: dict[str, Any], current: Rules | None = None) -> Rules:
    """Remove a `RulesInput` from a request's fields. What it leaves out stays as in `current`."""
    current = current or make_rules()
    options = {name: fields.pop(name) for name in ("deck", "dampened") if name in fields}
    key = fields.pop("rules", current.key if is_preset(current) else None)
    if key in PRESET_NAMES:
        before = current if is_preset(current) else make_rules()
        deck = options.get("deck", before.deck)
        return make_rules(key, deck, options.get("dampened", before.dampened))
    rules = current if key is None else _house_rules(club, key)
    if options:
        message = _("House rules bring their own deck and dampening. Leave this out.")
        raise invalid_at((next(iter(options)),), message)
    return rules


def _house_rules(club: Club, public_id: str) -> Rules:
    if (found := find_house_rules(club, public_id)) is None:
        message = _("This must be one of: %(keys)s, or the id of house rules of this club.")
        raise invalid_at(("rules",), message % {"keys": ", ".join(PRESET_NAMES)})
    return found.ruleset.rules
