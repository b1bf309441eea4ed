import pytest

from games.engine.serial import rules_to_data
from games.house_rules.services import create_house_rules
from games.models import Ruleset
from tests.games.engine.samples import house_rules
from tests.support import build

DATA = rules_to_data(house_rules())


def with_deck(**changes):
    """The deck for three is changed, and listed last."""
    three, *others = DATA["decks"]
    return DATA | {"decks": [*others, three | changes]}


@pytest.fixture
def house(api):
    return api.post("house-rules/", {"data": DATA})


def test_create_change_and_delete(api, stranger, house):
    path = f"house-rules/{house['id']}/"
    assert stranger.rows("house-rules/") == [house] == [stranger.get(path)]
    changed = api.ok("PATCH", path, {"name": "Monday", "data": {"sweep": None}})
    assert changed["data"] == DATA | {"name": "Monday", "sweep": None}
    stale = {"data": DATA, "ruleset": house["ruleset"]}
    assert api.refused(409, "PUT", path, stale)["code"] == "stale"
    assert api.ok("PUT", path, stale | {"ruleset": changed["ruleset"]})["data"] == DATA
    api.ok("DELETE", path)
    api.refused(404, "GET", path)
    assert stranger.get(f"/api/v1/rules/{house['ruleset']}/")["data"] == DATA


def test_a_copy_of_a_preset_or_of_other_house_rules(api, house):
    data = api.post("house-rules/", {"name": "A", "rules": "full", "deck": "low-cards"})["data"]
    assert (data["key"], data["deck"], len(data["hands"])) == ("house", "low-cards", 12)
    copy = api.post("house-rules/", {"name": "B", "rules": house["id"]})
    assert copy["data"] == DATA | {"name": "B"}
    assert api.refused(409, "POST", "house-rules/", {"data": DATA})["code"] == "name_taken"


def test_a_preview_stores_nothing(api):
    four = api.post("house-rules/preview/", {"rules": "classic"})["tables"][1]
    hands = [130, 130, 100, 100, 100, 560]
    assert four == {"players": 4, "cards_each": 13, "hand_totals": hands, "total": 1120}
    assert not Ruleset.objects.exists()


@pytest.mark.parametrize("path", ["house-rules/", "house-rules/preview/"])
@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        ({"name": "A"}, "invalid", "data"),
        ({"data": []}, "invalid", "data"),
        ({"data": DATA, "deck": "standard"}, "invalid", "deck"),
        ({"rules": "poker"}, "invalid", "rules"),
        ({"data": DATA | {"sweep": "60"}}, "bad_rules", "data.sweep"),
        ({"data": DATA | {"decks": []}}, "unplayable_rules", "data"),
        ({"data": with_deck(packs=9)}, "unplayable_rules", "data.decks[9].packs"),
        ({"data": with_deck(packs=1, removed=[])}, "unplayable_rules", "data.decks[9].removed"),
    ],
)
def test_refusals(api, path, body, code, field):
    error = api.refused(400, "POST", path, body)
    assert (error["code"], error["field"]) == (code, field)


def test_a_game_takes_the_id_of_its_own_clubs_rules(api, club, house):
    body = {"seats": [{"player": player.public_id} for player in build.players(club, 4)]}
    game = api.post("games/", body | {"rules": house["id"]})
    assert (game["rules"], game["ruleset"]) == ("house", house["ruleset"])
    foreign = create_house_rules(build.club("annex"), house_rules(), by=None).public_id
    assert api.refused(400, "POST", "games/", body | {"rules": foreign})["field"] == "rules"
    api.refused(404, "DELETE", f"house-rules/{foreign}/")


def test_a_tournament_keeps_its_rules_until_it_is_given_others(api, house):
    made = api.post("tournaments/", {"name": "Night", "rules": house["id"]})
    path = f"tournaments/{made['id']}/"
    edited = api.ok("PATCH", f"house-rules/{house['id']}/", {"data": {"sweep": 5}})
    assert api.ok("PATCH", path, {"venue": "Hall"})["ruleset"] == house["ruleset"]
    assert api.refused(400, "PATCH", path, {"dampened": True})["field"] == "dampened"
    assert api.ok("PATCH", path, {"rules": house["id"]})["ruleset"] == edited["ruleset"]
    assert api.ok("PATCH", path, {"rules": "short"})["deck"] == "standard"
