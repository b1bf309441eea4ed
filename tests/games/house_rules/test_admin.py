from dataclasses import replace

from django.urls import reverse

from games.engine.house import name_in_sentence
from games.engine.rules import Hand
from games.house_rules.services import create_house_rules, delete_house_rules, store_rules
from games.models import HouseRules, Ruleset
from salad_league.core import i18n
from salad_league.core.web.admin import admin_url
from tests.games.engine.samples import house_rules
from tests.support import build


def test_house_rules_are_found_by_name_and_link_to_the_editor(office, club):
    house = create_house_rules(club, house_rules(), by=None)
    editor = reverse("house-rules-edit", args=[club.slug, house.public_id])
    assert editor in office.get(admin_url(HouseRules, "changelist"), {"q": "friday"}).text
    assert editor in office.get(admin_url(HouseRules, "change", house.pk)).text
    assert office.post(admin_url(HouseRules, "change", house.pk)).status_code == 403


def test_only_published_names_are_translated(office, club, monkeypatch):
    hearts = replace(build.CLASSIC.hands[1].categories[0], name="Red ones")
    hands = (build.CLASSIC.hands[0], Hand("mine", "My hand", (hearts,)))
    house = create_house_rules(club, replace(build.CLASSIC, name="Mine", hands=hands), by=None)
    names = {"Tricks", "Classic", "Mine", "My hand", "Red ones"}
    monkeypatch.setattr(i18n, "_translate", lambda text: text.upper() if text in names else text)
    assert "TRICKS, My hand" in office.get(admin_url(Ruleset, "changelist")).text
    assert (str(house.ruleset), str(store_rules(build.CLASSIC))) == ("Mine", "CLASSIC")
    assert name_in_sentence(hearts) == "red ones"


def test_a_tournament_takes_house_rules_and_keeps_them_once_they_are_deleted(office, club):
    house, night = create_house_rules(club, house_rules(), by=None), build.tournament(club)
    office.change(night, preset=house.ruleset.digest)
    delete_house_rules(house, by=None)
    office.change(night, venue="Hall")
    night.refresh_from_db()
    assert (night.venue, night.ruleset.rules) == ("Hall", house_rules())
