"""Saves a club's own rules. Games and tournaments hold rulesets, so nothing here reaches them."""

import json
from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.house import as_house_rules
from games.engine.playable import MAX_NAME, check_rules
from games.engine.presets import PRESET_NAMES
from games.engine.rules import Rules
from games.engine.serial import rules_to_data
from games.house_rules.queries import house_rules_of
from games.models import HouseRules, OtherGame, Ruleset
from games.models.other_games import Playable, RulesOrGame
from salad_league.accounts.models import User
from salad_league.clubs.models import Club
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.ids import digest
from salad_league.core.text import name_key, tidy

MAX_HOUSE_RULES = 30  # they all appear in one list to choose from


def store_rules(rules: Rules) -> Ruleset:
    data = rules_to_data(rules)
    key = digest(json.dumps(data, sort_keys=True))
    return Ruleset.objects.get_or_create(digest=key, defaults={"data": data})[0]


def set_rules(row: Playable, rules: RulesOrGame) -> bool:
    """Says what a game, night or season plays, without saving it. Tells whether that is new."""
    before = row.ruleset_id, row.other_game_id
    if isinstance(rules, OtherGame):
        row.ruleset, row.other_game = None, rules
    else:
        row.ruleset, row.other_game = store_rules(rules), None
    return before != (row.ruleset_id, row.other_game_id)


def checked(rules: Rules) -> Rules:
    """Returns the rules as they would be stored, if they can be played."""
    name = tidy(rules.name)
    if not (name and name.isprintable() and len(name) <= MAX_NAME):
        message = _("Give the rules a name of 1 to %(most)d characters.") % {"most": MAX_NAME}
        raise Invalid("invalid", message, field="name")
    rules = as_house_rules(replace(rules, name=name))
    check_rules(rules)
    return rules


@transaction.atomic
def create_house_rules(club: Club, rules: Rules, *, by: User | None) -> HouseRules:
    rules = checked(rules)
    others = house_rules_of(lock(club))
    _check_name(rules.name, others)
    if len(others) >= MAX_HOUSE_RULES:
        message = _("A club can keep %(most)d sets of house rules. Delete one first.")
        raise Conflict("too_many_house_rules", message % {"most": MAX_HOUSE_RULES})
    made = club.house_rules.create(ruleset=store_rules(rules))
    audit.record(club, by, "house_rules.created", made, ruleset=made.ruleset.digest)
    return made


@transaction.atomic
def update_house_rules(
    house: HouseRules, rules: Rules, *, seen: str | None = None, by: User | None
) -> HouseRules:
    """Saves an edit. `seen` is the digest of the ruleset that the edit began from."""
    rules = checked(rules)
    others = house_rules_of(lock(house.club))
    if house not in others:
        raise Conflict("deleted", _("These house rules have just been deleted."))
    others.remove(house)
    house.refresh_from_db()
    before = house.ruleset
    if rules == before.rules:
        return house
    if seen is not None and seen != before.digest:
        raise Conflict("stale", _("Someone else has changed these rules since you began."))
    _check_name(rules.name, others)
    house.ruleset, house.changed_at = store_rules(rules), timezone.now()
    house.save(update_fields=["ruleset", "changed_at"])
    after = house.ruleset.digest
    audit.record(house.club, by, "house_rules.changed", house, before=before.digest, ruleset=after)
    return house


@transaction.atomic
def delete_house_rules(house: HouseRules, *, by: User | None) -> None:
    club = lock(house.club)
    if stored := club.house_rules.filter(pk=house.pk).first():
        audit.record(club, by, "house_rules.deleted", stored, ruleset=stored.ruleset.digest)
        stored.delete()


def _check_name(name: str, others: list[HouseRules]) -> None:
    taken = [*map(str, others), *PRESET_NAMES.values(), *map(_, PRESET_NAMES.values())]
    if name_key(name) in map(name_key, taken):
        message = _("There are already rules called “%(name)s”. Choose another name.")
        raise Conflict("name_taken", message % {"name": name}, field="name")
