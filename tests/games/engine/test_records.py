import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.errors import RuleError
from games.engine.presets import make_rules
from games.engine.record_files import replay_line, write_line
from games.engine.records import outcome, replay, to_record
from games.engine.selfplay import random_game
from tests.games.engine.samples import MISSING, changed, examples, house_rules

GAME = random_game(make_rules(), 4, Random(1), dealer=3)
RECORD = to_record(GAME)
PLAYS = RECORD["hands"][0]["plays"]
HOUSE_RECORD = to_record(random_game(house_rules(), 3, Random(1)))


def refusal(record):
    with pytest.raises(RuleError) as refused:
        replay(record)
    return refused.value


def paths(data, prefix=""):
    """A dotted path to every kind of value in the data."""
    if isinstance(data, list):
        data = dict(enumerate(data[:1]))
    for key, value in data.items() if isinstance(data, dict) else ():
        yield f"{prefix}{key}"
        yield from paths(value, f"{prefix}{key}.")


@pytest.mark.parametrize(
    ("rules", "players"),
    [(make_rules(), 3), (make_rules("medium2", "low-cards", True), 7), (house_rules(), 12)],
)
def test_a_record_gives_the_game_back(rules, players):
    game = random_game(rules, players, Random(2), dealer=1)
    assert replay_line(write_line(game)) == game


def test_presets_are_named_and_house_rules_written_out():
    assert (RECORD["rules"], HOUSE_RECORD["rules"]["name"]) == ("classic", "Friday rules")


def test_deck_and_dampening_may_be_left_out_and_other_members_added():
    record = changed(changed(RECORD, "deck", MISSING), "dampened", MISSING)
    assert replay(record | {"venue": "The hall"}) == GAME


def test_hands_may_stop_early():
    assert outcome(replay(RECORD | {"hands": []})) == {"hands": [], "totals": [0, 0, 0, 0]}


def test_an_unfinished_last_hand_is_checked_but_not_scored():
    first, second = RECORD["hands"][:2]
    record = RECORD | {"hands": [first, second | {"plays": second["plays"][:17]}]}
    assert outcome(replay(record)) == {
        "hands": outcome(GAME)["hands"][:1],
        "totals": list(GAME.hands[0].points),
        "unfinished": {"hand": 2, "plays": 17},
    }
    assert to_record(replay(record)) == record


def test_a_revoke_is_located():
    led = PLAYS[0]
    discard = next(card for card in RECORD["hands"][0]["deal"][1] if card[1] != led[1])
    error = refusal(changed(RECORD, "hands.0.plays.1", discard))
    assert (error.code, error.details) == ("must_follow_suit", {"hand": 1, "play": 2, "seat": 1})


@pytest.mark.parametrize(
    ("path", "value", "code", "words"),
    [
        ("rules", MISSING, "bad_record", "$.rules is missing"),
        ("rules", "long", "unknown_rules", "one of: classic, full"),
        ("rules", {}, "bad_rules", "$.rules.format is missing"),
        ("deck", "tarot", "unknown_deck", "one of: standard"),
        ("dampened", 1, "bad_record", "$.dampened must be true or false, not 1"),
        ("players", "4", "bad_record", '$.players must be a whole number, not "4"'),
        ("players", 10**30, "bad_players", "from 3 to 12"),
        ("dealer", True, "bad_record", "$.dealer must be a whole number, not true"),
        ("dealer", 4, "bad_record", "$.dealer must be a seat"),
        ("hands", {}, "bad_record", "$.hands must be a list"),
        ("hands", RECORD["hands"] * 2, "game_over", "All the hands"),
        ("hands.0", [], "bad_record", "$.hands[0] must be an object"),
        ("hands.0.deal.3", MISSING, "bad_deal", "13 cards to each of 4 players"),
        ("hands.0.deal.0", ["2C"] * 13, "bad_deal", "it lacks"),
        ("hands.0.deal.0.0", "10D", "bad_record", 'such as 2C, TD or KS, not "10D"'),
        ("hands.0.plays.0", "\ud800" * 99, "bad_record", r'not "\ud800'),
        ("hands.0.plays.1", PLAYS[0], "card_not_held", f"Seat 2 does not hold {PLAYS[0]}"),
        ("hands.0.plays", [*PLAYS, "2C"], "too_many_plays", "Every card"),
        ("hands.0.plays", PLAYS[:-1], "hand_unfinished", "not played out"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_malformed_records(path, value, code, words):
    error = refusal(changed(RECORD, path, value))
    assert error.code == code
    assert words in error.message


@pytest.mark.parametrize(("path", "value"), [("deck", "low-cards"), ("dampened", True)])
def test_a_record_may_not_contradict_its_own_rules(path, value):
    assert "say otherwise" in refusal(changed(HOUSE_RECORD, path, value)).message


@pytest.mark.parametrize("line", ["{", "{} {}", "[" * 100_000, "1" * 5000], ids=len)
def test_bad_json(line):
    with pytest.raises(RuleError) as refused:
        replay_line(line)
    assert refused.value.code == "bad_json"


@examples(250)
@given(
    path=st.sampled_from(list(paths(HOUSE_RECORD))),
    value=st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text("2CKS%\0é", max_size=3),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("key"), inner),
        max_leaves=4,
    ),
)
def test_any_value_anywhere_gives_a_score_or_a_refusal(path, value):
    try:
        answer = outcome(replay_line(json.dumps(changed(HOUSE_RECORD, path, value))))
    except RuleError as error:
        answer = error.as_data()
    assert "totals" in answer or answer["message"].isprintable()
