"""Keeping house rules, and choosing them."""

import json
from dataclasses import replace

import pytest
from django.core.management import call_command

from games.engine.presets import make_rules
from games.engine.records import to_record
from games.house_rules import services
from games.house_rules.forms.choice import RulesForm
from games.house_rules.services import create_house_rules, delete_house_rules, update_house_rules
from games.models import HouseRules
from salad_league.core.errors import Refusal
from tests.games.engine.samples import house_rules
from tests.support import build

FRIDAY = house_rules()
DEARER = replace(FRIDAY, sweep=90)


@pytest.fixture
def house(club):
    return create_house_rules(club, FRIDAY, by=None)


def refusal(service, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        service(*arguments, by=None, **options)
    return caught.value.code


def test_games_and_tournaments_keep_the_rules_they_were_given(club, house):
    holders = [build.game(club, rules=FRIDAY), build.tournament(club, rules=FRIDAY)]
    assert update_house_rules(house, DEARER, by=None).ruleset.rules == DEARER
    delete_house_rules(house, by=None)
    for holder in holders:
        holder.refresh_from_db()
        assert holder.ruleset.rules == FRIDAY
    assert not club.house_rules.exists()


def test_each_change_is_logged_once_and_without_names(club, house):
    for _ in range(2):
        update_house_rules(house, DEARER, by=None)
    for _ in range(2):
        delete_house_rules(house, by=None)
    entries = club.audit_entries.filter(subject=house.public_id).order_by("pk")
    assert [entry.action.split(".")[1] for entry in entries] == ["created", "changed", "deleted"]
    assert "Friday" not in str([entry.data for entry in entries])


def test_an_edit_from_an_old_version_is_refused_unless_it_changes_nothing(house):
    seen, twin = house.ruleset.digest, HouseRules.objects.get()
    update_house_rules(house, DEARER, seen=seen, by=None)
    assert refusal(update_house_rules, twin, replace(FRIDAY, sweep=1), seen=seen) == "stale"
    assert update_house_rules(twin, DEARER, seen=seen, by=None).ruleset.rules == DEARER
    delete_house_rules(house, by=None)
    assert refusal(update_house_rules, twin, FRIDAY) == "deleted"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (" FRÍDAY  rules", "name_taken"),
        ("classic", "name_taken"),
        (" ", "invalid"),
        ("x" * 81, "invalid"),
    ],
)
def test_unusable_names(club, house, name, code):
    other = create_house_rules(club, replace(FRIDAY, name="Other"), by=None)
    assert refusal(create_house_rules, club, replace(FRIDAY, name=name)) == code
    assert refusal(update_house_rules, other, replace(FRIDAY, name=name)) == code


def test_the_limit_and_the_names_are_each_clubs_own(club, house, monkeypatch):
    monkeypatch.setattr(services, "MAX_HOUSE_RULES", 1)
    assert refusal(create_house_rules, club, replace(FRIDAY, name="B")) == "too_many_house_rules"
    assert create_house_rules(build.club("annex"), FRIDAY, by=None).ruleset == house.ruleset


def test_replay_reads_a_game_under_stored_house_rules(house, tmp_path, capsys):
    game = build.played(5, 0, HouseRules.objects.get().ruleset.rules)
    (record := tmp_path / "game.jsonl").write_text(json.dumps(to_record(game)))
    call_command("replay", str(record), "--json")
    assert json.loads(capsys.readouterr().out)["totals"] == list(game.totals)


def chosen(value, **options):
    form = RulesForm({"rules": value, "deck": "low-cards", "dampened": "on"}, **options)
    return form.chosen_rules() if form.is_valid() else None


def test_a_form_offers_only_its_clubs_house_rules_and_leaves_them_whole(club, house):
    assert chosen(house.ruleset.digest, club=club) == FRIDAY
    assert chosen("full", club=club) == make_rules("full", "low-cards", True)
    assert chosen(house.ruleset.digest, club=build.club("annex")) is None
    assert chosen(house.ruleset.digest) is None


def test_rules_in_use_stay_on_offer_after_an_edit(club, house):
    old, initial = house.ruleset, RulesForm.initial_for(FRIDAY)
    update_house_rules(house, DEARER, by=None)
    form = RulesForm(initial=initial, club=club, current=old)
    assert chosen(form["rules"].value(), club=club, current=old) == FRIDAY
    assert "Friday rules (earlier version)" in str(form["rules"])
    assert chosen(RulesForm(initial=initial, club=club)["rules"].value(), club=club) == DEARER
