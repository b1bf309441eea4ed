from games.models import HouseRules
from salad_league.clubs.models import Club
from salad_league.core.text import name_key


def house_rules_of(club: Club) -> list[HouseRules]:
    """Lists the club's house rules by name."""
    return sorted(club.house_rules.select_related("ruleset"), key=lambda row: name_key(str(row)))


def find_house_rules(club: Club, public_id: str) -> HouseRules | None:
    return club.house_rules.select_related("ruleset").filter(public_id=public_id).first()
