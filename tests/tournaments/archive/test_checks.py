"""Each check on an archive's records names what is wrong. `test_refusals` shows the rollback."""

import pytest

from games.engine.serial import rules_from_data
from salad_league.core.errors import Refusal
from tests.tournaments.archive import files
from tests.tournaments.archive.test_refusals import has_events, is_running, put
from tournaments.archive.format import container, contents
from tournaments.archive.format.checks import games, tournaments
from tournaments.archive.format.errors import Fault
from tournaments.archive.services.loading import read_record

CLASH = {"hand": 1, "writing": {"points": [130, 0, 0, 0]}, "points": [130, 0, 0, 0]}


@pytest.fixture
def lines():
    return files.records(files.FORMAT_1.read_bytes())


def read(kind, record):
    """As a restore reads it, with the defaults for what a later version has added."""
    after = None if kind == "club" else contents.CLUB
    return read_record(container.Line(2, kind, record, 0), after)[1]


def changed(lines, kind, having, changes):
    """`changes` go by a path such as "seats.0.player"."""
    record = files.first(lines, kind, having)
    for path, value in changes.items():
        put(record, [int(step) if step.isdecimal() else step for step in path.split(".")], value)
    return read(kind, record)


def is_online(game):
    return game["online"]


def dispute(**changes):
    return {f"disputes.0.{key}": value for key, value in (CLASH | changes).items()}


@pytest.mark.parametrize(
    ("kind", "changes", "cause"),
    [
        ("club", {"is_public": "yes"}, "is_public.*true or false"),
        ("rating_settings", {"scale": "wide"}, "a number"),
        ("game", {"played_on": "Thursday"}, "played_on.*a date"),
        ("game", {"start_time": "evening"}, "a time of day"),
        ("game", {"start_time": "19:00+01:00"}, "a time of day"),
        ("season", {"teams": ["a", "a"]}, "each at most once"),
        ("tournament", {"questions": "Soup?"}, "a list of at most"),
    ],
)
def test_a_value_of_the_wrong_kind(lines, kind, changes, cause):
    with pytest.raises(Refusal, match=cause):
        changed(lines, kind, bool, changes)


def test_a_line_of_an_unknown_kind_or_without_a_needed_value(lines):
    with pytest.raises(Refusal, match=r"knows no 'mascot'.*newer"):
        read("mascot", {})
    del (player := files.first(lines, "player"))["name"]
    with pytest.raises(Refusal, match=r"player.name.*A value is needed"):
        read("player", player)


@pytest.mark.parametrize(
    ("having", "changes", "cause"),
    [
        (has_events, {"seats.0.position": 7}, "seats must be numbered from 0"),
        (has_events, {"seats.0.player": None}, "ranked seat needs a player"),
        (has_events, {"rules": None}, "Only an imported game may have no rules"),
        (has_events, {"results.1.revision": 3}, "revisions must be numbered from 1"),
        (has_events, {"events.0.data.points": [130]}, "does not fit the game's rules"),
        (has_events, {"events.1.sequence": 1}, "Events must be in order"),
        (has_events, {"events.0.kind": "cleared"}, "a hand that was not written"),
        (has_events, dispute(hand=7), "no such hand"),
        (has_events, dispute(points=[130]), "does not fit the game's rules"),
        (has_events, {"mode": "online"}, "An online game, and no other"),
        (is_online, {"status": "playing", "results": []}, "no unfinished online game"),
        (bool, {"table": None}, "needs its round and table"),
    ],
)
def test_a_game_that_does_not_hold(lines, having, changes, cause):
    game = changed(lines, "game", having, changes)
    rules = {r["id"]: rules_from_data(r["rules"]) for kind, r in lines if kind == "rules"}
    with pytest.raises(Fault) as caught:
        games.check_game(game, rules.get(game["rules"]))
    assert cause in caught.value.message


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"entries.0.card_cuts.0.card": "ZZ"}, "a rank and a suit"),
        ({"rounds.1.number": 3}, "rounds must be numbered from 1"),
        ({"rounds.0.format": "knockout"}, "knockout needs its number"),
        ({"rounds.0.tables.0.places.0.entry": "nobody"}, "an entry of another tournament"),
        ({"entries.1.player": "nobody"}, "ranks a player who has no entry"),
        ({"plan.table_numbers": [1]}, "fewer numbers than tables"),
    ],
)
def test_a_night_that_does_not_hold(lines, changes, cause):
    night = changed(lines, "tournament", is_running, changes)
    seated = {
        game["id"]: tournaments.Seated(
            game["tournament"], [s["player"] for s in game["seats"]], None
        )
        for kind, game in lines
        if kind == "game"
    }
    with pytest.raises(Fault) as caught:
        tournaments.check_tournament(night, seated)
    assert cause in caught.value.message


TEAM = {"id": "aces", "name": "Aces", "rank": 1, "tied": False, "tie_break": None, "nights": 1}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"revisions.0.number": 2}, "revisions must be numbered from 1"),
        ({"revisions.0.scoring.method": "by_lot"}, "No season is ranked in this way"),
        ({"revisions.0.nights.0": ["Winter, night 1"]}, "an id, a name and a date"),
        ({"revisions.0.teams": [TEAM | {"figures": ["1"], "measures": ["luck"]}]}, "do not fit"),
    ],
)
def test_a_season_that_does_not_hold(lines, changes, cause):
    season = changed(lines, "season", bool, changes)
    with pytest.raises(Fault) as caught:
        tournaments.check_season(season)
    assert cause in caught.value.message


def test_an_unfinished_import_and_an_empty_deal(lines):
    with pytest.raises(Fault) as caught:
        tournaments.check_import(changed(lines, "import", bool, {"stored_at": None}))
    assert "no unfinished import" in caught.value.message
    with pytest.raises(Fault) as caught:
        games.check_deals(changed(lines, "deals", bool, {"hands.0.0": ""}))
    assert "A deal is empty" in caught.value.message
