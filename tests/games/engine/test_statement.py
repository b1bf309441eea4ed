from dataclasses import replace

import pytest

from games.engine.house import as_house_rules, name_of
from games.engine.presets import PRESET_NAMES, make_rules
from games.engine.statement import Cost, state_rules
from salad_league.core import i18n
from tests.games.engine.samples import house_rules


@pytest.mark.parametrize(
    ("deck", "sizes"),
    [("standard", []), ("whole-suits", []), ("low-cards", [7]), ("black-first", [3, 5, 6, 7])],
)
def test_our_decks_are_marked(deck, sizes):
    tables = state_rules(make_rules(deck=deck)).tables
    assert [table.plan.players for table in tables if table.ours] == [*sizes, 9, 10, 11, 12]


def test_the_only_hand_of_ours_is_the_last_of_medium2():
    stated = {key: state_rules(make_rules(key)) for key in PRESET_NAMES}
    ours = [(key, hand.name) for key, each in stated.items() for hand in each.hands if hand.ours]
    assert ours == [("medium2", "Combined")]


def test_dampening_is_stated_only_where_it_bites():
    full, short = (state_rules(make_rules(key, dampened=True)) for key in ("full", "short"))
    assert (full.dampening, full.dampened_sweep, full.tables[1].total) == (5, 20, 1512)
    assert (short.dampening, short.dampened_sweep) == (None, None)


def test_a_category_is_spelt_out_unless_a_hand_of_its_name_does_so():
    classic = state_rules(make_rules()).hands
    assert classic[1].costs == (Cost("", "every heart", 10, each=True),)
    assert classic[-1].costs[1] == Cost("Hearts", "", 10, each=True)
    toss = state_rules(house_rules()).hands[1]
    assert toss.costs[2] == Cost("First trick", "the first trick", 50, each=False)


def test_house_rules_name_a_scheme_only_while_they_follow_it():
    rules = make_rules(deck="low-cards")
    assert as_house_rules(replace(rules, deck="own")).deck == "low-cards"
    mixed = (*make_rules(deck="whole-suits").decks[:1], *rules.decks[1:])
    assert as_house_rules(replace(rules, decks=mixed)).deck == "own"


def test_a_clubs_own_names_are_not_translated(monkeypatch):
    monkeypatch.setattr(i18n, "_translate", str.upper)
    assert name_of(make_rules().hands[1]) == "HEARTS"
    assert name_of(house_rules()) == "Friday rules"
