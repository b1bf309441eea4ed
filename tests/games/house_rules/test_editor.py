"""The editor's form and pages."""

from dataclasses import replace
from random import Random

import pytest
from django.http import QueryDict
from django.urls import reverse

from games.engine.house import as_house_rules
from games.engine.playable import MAX_CATEGORIES, MAX_HANDS
from games.engine.presets import DECK_NAMES, PRESET_NAMES, make_rules
from games.house_rules.forms.draft import Draft
from games.house_rules.forms.editor import HouseRulesForm
from games.house_rules.services import checked, create_house_rules, update_house_rules
from tests.games.engine.samples import house_rules
from tests.games.engine.test_house_rules import invent_rules
from tests.support import build

OURS = replace(make_rules(), name="Ours")
NEW = "/clubs/hall/house-rules/new/"


def through_the_form(draft, start=OURS):
    form = HouseRulesForm(Draft(QueryDict(draft.typed.urlencode())), check=True)
    assert form.is_valid(), form.errors
    return checked(form.rules(start))


def typed(rules=OURS, **changes):
    return dict(Draft.of(rules).typed.lists()) | changes


def pressed(*buttons):
    draft = Draft.of(OURS)
    for button in buttons:
        draft.press(button)
    return draft


@pytest.mark.parametrize("dampened", [False, True])
@pytest.mark.parametrize("deck", DECK_NAMES)
@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_every_preset_comes_through_unchanged(preset, deck, dampened):
    rules = make_rules(preset, deck, dampened)
    assert through_the_form(Draft.of(rules), rules) == replace(rules, key="house")


@pytest.mark.parametrize("seed", range(5))
def test_saving_again_changes_nothing_and_keeps_the_keys(seed):
    rules = invent_rules(Random(seed))
    once = through_the_form(Draft.of(rules), rules)
    assert set(once.categories) == set(rules.categories)
    assert through_the_form(Draft.of(once), once) == once


@pytest.mark.parametrize(
    ("buttons", "hands"),
    [
        (["up-hand2", "down-hand5"], "hearts tricks queens king_of_spades combined last_trick"),
        (["remove-category3", "remove-hand6"], "tricks hearts king_of_spades last_trick"),
        (
            ["up-hand1", "down-hand6", "up-hand9", "remove-", "nonsense"],
            "tricks hearts queens king_of_spades last_trick combined",
        ),
    ],
)
def test_buttons_rearrange_the_hands(buttons, hands):
    assert [hand.key for hand in through_the_form(pressed(*buttons)).hands] == hands.split()


@pytest.mark.parametrize(
    ("name", "key"), [("Black jacks", "black_jacks"), ("李", "category"), ("Hearts!", "hearts_2")]
)
def test_a_new_category_gets_a_key_and_a_hand_before_the_combined_one(name, key):
    draft = pressed("add-category")
    draft.typed.update({"category6-name": name, "category6-cards": "JC"})
    hand = through_the_form(draft).hands[-2]
    assert (hand.name, hand.categories[0].key, hand.categories[0].cards) == (name, key, {"JC"})


def test_the_preview_says_what_the_combined_hand_leaves_out(desk):
    address, draft = reverse("house-rules-preview", args=["hall"]), pressed("add-category")
    draft.typed.update({"category6-name": "Jacks", "category6-cards": "JC"})
    form = dict(draft.typed.lists())
    assert "Jacks is left out of the combined hand" in desk.post(address, form).text
    form["hand6-scores"].append("category6")
    assert "out of the combined hand" not in desk.post(address, form).text


def test_a_scheme_fills_in_the_decks():
    draft = pressed()
    draft.typed["scheme"] = "black-first"
    draft.press("fill")
    assert through_the_form(draft).decks == make_rules(deck="black-first").decks


def test_rows_stop_at_the_engines_limits():
    draft = pressed(*["add-hand", "add-category"] * 30)
    listed = [len(draft.typed.getlist(kind)) for kind in ("category", "hand")]
    assert listed == [MAX_CATEGORIES, MAX_HANDS]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"deck5-removed": "2C"}, "The deck for 5 has 51 cards, which cannot be dealt evenly."),
        ({"deck3-removed": "joker"}, "3 players: Take out: “joker” is not a card."),
        ({"deck5-removed": "2C 2C"}, "takes out cards that its packs do not hold"),
        ({"dampened": "on", "dampening": "3"}, "10 does not divide by 3"),
        ({"category2-cards": []}, "Hearts: Cards: Tick the cards that count."),
        ({"category2-value": "0"}, "Hearts: Points:"),
        ({"category2-value": "-50"}, "Hearts: Points: Give a whole number from 1 to"),
        ({"category2-kind": "tricks"}, "The hand Combined scores the same thing twice."),
        ({"category2-kind": "?", "category2-cards": "?"}, "Select a valid choice."),
        ({"category2-name": "tricks"}, "Another category has this name."),
        ({"hand1-scores": []}, "Tick what this hand scores."),
        ({"hand": "hand1"}, "No hand scores this."),
        ({"hand": ["x"], "category": []}, "Add at least one hand."),
    ],
)
def test_unplayable_rules_are_refused_with_the_reason_and_kept(desk, club, changes, reason):
    form = typed(sweep="77", **changes)
    page = desk.post(NEW, form).text
    assert reason in page.partition('id="editor"')[0]
    assert 'value="77"' in page
    assert reason in desk.post(reverse("house-rules-preview", args=["hall"]), form).text
    assert not club.house_rules.exists()


def test_the_preview_needs_no_name_and_replaces_no_field(desk):
    page = desk.post(reverse("house-rules-preview", args=["hall"]), typed(name="")).text
    assert ">1120<" in page
    assert "<input" not in page


def test_a_button_works_without_scripts_and_saves_nothing(desk, club):
    page = desk.post(NEW, typed(press="up-hand2"))
    assert [hand.title for hand in page.context["form"].hands][:2] == ["Hearts", "Tricks"]
    assert not club.house_rules.exists()


def test_create_copy_and_delete(desk, club):
    desk.post(NEW, typed(sweep="30"))
    house = club.house_rules.get()
    assert house.ruleset.rules == as_house_rules(replace(OURS, sweep=30))
    assert desk.get(NEW, {"rules": house.ruleset.digest}).context["form"]["sweep"].value() == "30"
    assert "already rules called “Ours”" in desk.post(NEW, typed()).text
    page = desk.post(reverse("house-rules-delete", args=["hall", house.public_id]), follow=True)
    assert "This club has no house rules." in page.text


def test_a_stale_edit_is_refused_once(desk, club):
    house = create_house_rules(club, OURS, by=None)
    url = reverse("house-rules-edit", args=["hall", house.public_id])
    seen = desk.get(url).context["seen"]
    update_house_rules(house, replace(OURS, sweep=1), by=None)
    page = desk.post(url, typed(sweep="2", seen=seen))
    assert "Someone else has changed" in page.text
    assert club.house_rules.get().ruleset.rules.sweep == 1
    desk.post(url, typed(sweep="2", seen=page.context["seen"]))
    assert club.house_rules.get().ruleset.rules.sweep == 2


def test_another_clubs_rules_cannot_be_edited(desk):
    house = create_house_rules(build.club("annex"), OURS, by=None)
    for route in ("house-rules-edit", "house-rules-delete"):
        assert desk.post(reverse(route, args=["hall", house.public_id])).status_code == 404


def test_names_stay_text_on_every_page(desk, club):
    name = "<i>100% {x}"
    desk.post(NEW, typed(house_rules(), name=name, **{"hand1-name": name, "category1-name": name}))
    house = club.house_rules.get()
    edit = reverse("house-rules-edit", args=["hall", house.public_id])
    for url in (reverse("house-rules", args=["hall"]), edit, house.ruleset.get_absolute_url()):
        page = desk.get(url).text
        assert "&lt;i&gt;100% {x}" in page
        assert "<i>" not in page


def test_a_game_links_to_its_rules_in_words(client, club):
    game = build.game(club, rules=house_rules())
    url = game.ruleset.get_absolute_url()
    assert url in client.get(reverse("game", args=["hall", game.public_id])).text
    page = client.get(url).text
    assert "Spades (every spade)" in page
    assert "each other player scores 60" in page
