from dataclasses import replace
from typing import Any

from games.engine.errors import RuleError
from games.engine.house import HOUSE_KEY, OWN_DECK
from games.engine.presets import DECK_NAMES, PRESET_NAMES, make_rules
from games.engine.rules import Rules
from games.engine.schemes import plans_of
from games.engine.serial import FORMAT, rules_from_data, rules_to_data
from games.engine.statement import state_rules
from games.house_rules import services
from games.house_rules.queries import house_rules_of
from games.house_rules.serializers import (
    CatalogueSerializer,
    HouseRulesInput,
    HouseRulesSerializer,
    NewHouseRulesInput,
    WholeRulesSerializer,
    take_rules,
)
from games.models import HouseRules, Ruleset
from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Club, Role
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, listing, operation

Data = dict[str, Any]


class RulesetDetail(Endpoint):
    tag = "Rules"

    @operation(ANYONE, gives=WholeRulesSerializer)
    def get(self) -> Data:
        """Get a ruleset.

        The digest is the `ruleset` of a game, a tournament or house rules. It never changes.
        """
        return _whole(find(Ruleset.objects.all(), digest=self.kwargs["digest"]).rules)


class HouseRulesList(ClubEndpoint):
    tag = "Rules"

    @listing(ANYONE, of=HouseRulesSerializer)
    def get(self) -> list[HouseRules]:
        """List house rules.

        By name.
        """
        return house_rules_of(self.club)

    @operation(Role.ORGANISER, takes=NewHouseRulesInput, gives=HouseRulesSerializer, status=201)
    def post(self, **fields: Any) -> HouseRules:
        """Create house rules.

        From `data`, or as a copy of `rules` under a new `name`.
        """
        return services.create_house_rules(self.club, _new(self.club, fields), by=self.user)


class Preview(ClubEndpoint):
    tag = "Rules"

    @operation(Role.ORGANISER, takes=NewHouseRulesInput, gives=WholeRulesSerializer)
    def post(self, **fields: Any) -> Data:
        """Preview house rules.

        Checks that they can be played, and gives their totals. No rules are stored.
        """
        return _whole(services.checked(_new(self.club, fields)))


class HouseRulesDetail(ClubEndpoint):
    tag = "Rules"

    def locate(self) -> None:
        self.house = find(self.club.house_rules.all(), public_id=self.kwargs["house"])

    @operation(ANYONE, gives=HouseRulesSerializer)
    def get(self) -> HouseRules:
        """Get house rules."""
        return self.house

    @operation(Role.ORGANISER, takes=HouseRulesInput, gives=HouseRulesSerializer)
    def put(self, data: Data, name: str = "", ruleset: str | None = None) -> HouseRules:
        """Replace house rules.

        Games and tournaments keep the rules that they were given.
        """
        rules = _read(data, name)
        return services.update_house_rules(self.house, rules, seen=ruleset, by=self.user)

    @operation(Role.ORGANISER, takes=HouseRulesInput, gives=HouseRulesSerializer)
    def patch(self, data: Data | None = None, name: str = "", ruleset: str = "") -> HouseRules:
        """Change house rules.

        Each member given in `data` is replaced whole, and the others keep their value.
        """
        stored = self.house.ruleset
        rules = _read(stored.data | (data or {}), name)
        seen = ruleset or stored.digest  # so that the merge cannot undo a change made meanwhile
        return services.update_house_rules(self.house, rules, seen=seen, by=self.user)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Delete house rules.

        Games and tournaments keep the rules that they were given.
        """
        services.delete_house_rules(self.house, by=self.user)


def _new(club: Club, fields: Data) -> Rules:
    if "data" in fields:
        return _read(fields["data"], fields.get("name", ""))
    copied = take_rules(club, fields)
    return replace(copied, name=fields.get("name", copied.name))


def _read(data: Data, name: str) -> Rules:
    labels = {"format": FORMAT, "key": HOUSE_KEY, "deck": OWN_DECK}
    try:
        return rules_from_data(labels | data | ({"name": name} if name else {}), "data")
    except RuleError as refusal:
        raise refusal.at(field=refusal.details.get("path", "data")) from None


def _whole(rules: Rules) -> Data:
    return {"data": rules_to_data(rules), "tables": state_rules(rules).tables}


class Catalogue(Endpoint):
    tag = "Rules"

    @operation(ANYONE, gives=CatalogueSerializer)
    def get(self) -> dict[str, object]:
        """Get the presets and decks."""
        return {
            "presets": [make_rules(key) for key in PRESET_NAMES],
            "decks": [
                {"key": key, "name": name, "tables": plans_of(key)}
                for key, name in DECK_NAMES.items()
            ],
        }
