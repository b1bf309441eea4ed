"""Previews, swapped seats and rounds typed in."""

import pytest

from tests.games.online import tables
from tests.support import build
from tests.support.api import Api, path_of

FIRST = [220, 350, 410, 140]
SECOND = [350, 220, 410, 140]


@pytest.fixture
def night(api):
    body = {"name": "Past", "rules": "classic", "rounds": 1, "starts_at": "2020-02-29T19:00"}
    return f"tournaments/{api.post('tournaments/', body)['id']}/"


@pytest.fixture
def ids(club):
    return [player.public_id for player in build.players(club, 9)]


@pytest.fixture
def games(api, night, ids):
    """Two tables and a bye. The first table has a result."""
    typed = api.post(f"{night}rounds/", {"tables": [ids[:4], ids[4:8]], "byes": ids[8:]})
    paths = [f"games/{table['game']}/" for table in typed["tables"]]
    api.post(f"{paths[0]}results/", {"totals": FIRST})
    return paths


def ranks(api, night):
    return {row["player"]: row["rank"] for row in api.rows(f"{night}standings/")}


def test_a_typed_in_round_is_published_under_its_true_date(api, stranger, night, ids, games):
    round_ = stranger.get(f"{night}rounds/1/")
    assert (round_["status"], round_["byes"]) == ("published", ids[8:])
    assert [table["players"] for table in round_["tables"]] == [ids[:4], ids[4:8]]
    assert [row["status"] for row in api.rows(f"{night}entries/")] == ["checked_in"] * 9
    assert api.get(games[1])["played_on"] == "2020-02-29"


@pytest.mark.parametrize(
    ("tables", "byes", "code", "field"),
    [
        ([], [], "table_size", "tables"),
        ([[0, 1]], [], "table_size", "tables"),
        ([range(9)], [], "table_size", "tables"),
        ([[0, 1, 2], [2, 3, 4]], [], "seated_twice", "tables"),
        ([[0, 1, 2]], [0], "seated_twice", "tables"),
        ([[0, 1, 9]], [], "unknown_player", "tables"),
        ([[0, 1, 2]], [9], "unknown_player", "byes"),
    ],
)
def test_a_seating_that_cannot_be_enters_nobody(api, night, ids, tables, byes, code, field):
    ids = [*ids, build.players(build.club("rival"), 1)[0].public_id]
    body = {"tables": [[ids[n] for n in table] for table in tables], "byes": [ids[n] for n in byes]}
    error = api.refused(400, "POST", f"{night}rounds/", body)
    assert (error["code"], error["field"]) == (code, field)
    assert api.rows(f"{night}entries/") == api.rows(f"{night}rounds/") == []


def test_a_round_is_not_typed_in_over_a_draft(api, club, ids):
    drafted = build.draft(build.tournament(club, present=4)).tournament
    path = f"{path_of(drafted)}rounds/"
    assert api.refused(409, "POST", path, {"tables": [ids[:4]]})["code"] == "round_open"
    assert api.refused(400, "POST", path, {"byes": ids[:1]})["field"] == "byes"


@pytest.mark.parametrize("kind", ["totals", "void", "swap"])
def test_a_preview_stores_nothing_and_foretells_the_ranks(api, night, ids, games, kind):
    pair = {"seated": ids[0], "other": ids[2]}
    asked, route, body = {
        "totals": (SECOND, "results/", {"totals": SECOND}),
        "void": (True, "void/", {}),
        "swap": (pair, "swap/", pair),
    }[kind]
    before, stored = ranks(api, night), (api.get(games[0]), api.rows("audit/"))
    preview = api.post(f"{games[0]}preview/", {kind: asked}, key="look")
    assert [score["total"] for score in preview["before"]] == FIRST
    assert (api.get(games[0]), api.rows("audit/")) == stored
    assert ranks(api, night) == before

    api.post(games[0] + route, body | {"reason": "Misread"})
    after = ranks(api, night)
    moved = {p: (before.get(p), after.get(p)) for p in ids if before.get(p) != after.get(p)}
    assert moved
    assert {m["player"]: (m["before"], m["after"]) for m in preview["moves"]} == moved


def test_hands_are_previewed_outside_a_tournament(api, game):
    hands = [{"number": number, "counts": counts} for number, counts in build.counts().items()]
    preview = api.post(f"{game}preview/", {"hands": hands})
    assert [score["total"] for score in preview["after"]] == build.totals()
    assert (preview["moves"], preview["in_tournament"]) == ([], False)
    assert api.get(game)["hands"] == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "exactly one"),
        ({"totals": FIRST, "void": True}, "exactly one"),
        ({"void": False}, "must be true"),
        ({"totals": [10, 0, 0, 0]}, "1120"),
        ({"hands": [{"number": 1, "revoke": 0}] * 2}, "twice"),
        ({"hands": [{"number": 0, "revoke": 0}]}, "hand"),
        ({"swap": {"seated": "x"}}, "swap.other"),
    ],
)
def test_a_preview_is_checked_as_the_change_would_be(api, game, body, cause):
    assert cause in api.refused(400, "POST", f"{game}preview/", body)["message"]


def test_players_swap_tables_and_the_scores_stay(api, night, ids, games):
    pair = {"seated": ids[0], "other": ids[5]}
    assert api.refused(400, "POST", f"{games[0]}swap/", pair)["field"] == "reason"
    swapped = api.post(f"{games[0]}swap/", pair | {"reason": "Wrong chairs"})
    seating = [[ids[5], *ids[1:4]], [ids[4], ids[0], *ids[6:8]]]
    assert swapped["totals"] == FIRST
    assert [api.get(game)["players"] for game in games] == seating
    assert [table["players"] for table in api.get(f"{night}rounds/1/")["tables"]] == seating


def test_a_player_swaps_with_a_bye(api, night, ids, games):
    assert ids[8] in api.post(f"{games[1]}swap/", {"seated": ids[4], "other": ids[8]})["players"]
    assert api.get(f"{night}rounds/1/")["byes"] == [ids[4]]


def test_a_swap_needs_two_players_of_the_tournament(api, club, ids, games):
    for seated, other, code in [
        (ids[4], ids[4], "not_seated"),
        (ids[0], ids[4], "not_seated"),
        (ids[4], build.players(club, 1)[0].public_id, "not_entered"),
        (ids[4], "nobody", "unknown_player"),
    ]:
        body = {"seated": seated, "other": other}
        assert api.refused(400, "POST", f"{games[1]}swap/", body)["code"] == code


def test_a_preview_shows_the_seats_of_bots(api, club):
    [player] = build.players(club, 1)
    Api.as_player(player)
    game = tables.play_out(tables.start(club, [player, *[tables.BOT] * 3]))
    shown = api.post(f"games/{game.public_id}/preview/", {"void": True, "reason": "A trial"})
    assert [score["player"] for score in shown["before"]] == [player.public_id, None, None, None]
