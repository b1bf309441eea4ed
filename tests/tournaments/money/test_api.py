import csv

import pytest

from tests.support import build, money
from tests.support.api import path_of
from tests.tournaments.seasons import build as league
from tournaments.money.services import set_paid


def tick(api, entry, paid=True):
    path = f"{path_of(entry.tournament)}entries/{entry.public_id}/paid/"
    assert api.ok("PUT", path, {"paid": paid})["paid"] is paid


def amounts(api, query=""):
    return [(row["kind"], row["amount"]) for row in api.rows(f"ledger/{query}")]


def test_a_tournament_takes_and_shows_its_terms(api):
    terms = money.TERMS | {"round_to": 25}
    made = api.post("tournaments/", {"name": "Open", "rules": "classic"} | terms)
    assert made.items() >= terms.items()
    assert api.post(f"tournaments/{made['id']}/copy/").items() >= terms.items()
    assert api.ok("PATCH", f"tournaments/{made['id']}/", {"payouts": []})["payouts"] == []
    assert api.post("tournaments/", {"name": "Free", "rules": "classic"})["fee"] == 0


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("fee", bad) for bad in (-1, 5.5, "500", True, None, 10**12)),
        *(("payouts", bad) for bad in ([50, 30], [110, -10], [100, 0], [50.5, 49.5], "100")),
        ("house_cut", -1),
        ("booby", -1),
        ("round_to", 0),
    ],
)
def test_bad_terms_are_refused_by_name(api, club, field, value):
    path = path_of(build.tournament(club))
    before = api.get(path)
    error = api.refused(400, "PATCH", path, {"name": "Changed", field: value})
    assert error["field"].startswith(field)
    assert api.get(path) == before


def test_a_fee_is_taken_once_and_the_refund_is_what_was_taken(api, night, entries):
    tick(api, entries[0])
    tick(api, entries[0])
    api.ok("PATCH", path_of(night), {"fee": 700})
    tick(api, entries[0], False)
    tick(api, entries[0], False)
    tick(api, entries[0])
    assert amounts(api) == [("fee", 1000), ("fee", -1000), ("fee", 700)]
    named = {(row["player"], row["tournament"]) for row in api.rows("ledger/")}
    assert named == {(entries[0].player.public_id, night.public_id)}


def test_an_entry_paid_before_there_was_a_ledger_invents_no_money(api, night, entries):
    night.entries.update(paid=True)
    tick(api, entries[0])
    assert api.get(f"{path_of(night)}cash-box/")["owed"] == []
    tick(api, entries[0], False)
    assert amounts(api) == []


def test_a_late_correction_shows_the_difference_and_rewrites_nothing(api, club, night, entries):
    box, ids = f"{path_of(night)}cash-box/", [entry.player.public_id for entry in entries]
    assert [row["amount"] for row in api.get(box)["owed"]] == [1000] * 4
    for entry in entries:
        tick(api, entry)
    assert api.refused(409, "POST", f"{box}pay/")["code"] == "not_finished"
    league.play(night, [entry.player for entry in entries])
    shown = api.get(box)
    assert (shown["taken"], shown["house"], shown["remainder"]) == (4000, 400, 100)
    assert [(row["player"], row["kind"], row["amount"]) for row in shown["prizes"]] == [
        *zip(ids, ["place", "place", "place", "booby"], [1700, 1000, 700, 100], strict=True)
    ]
    api.post(f"{box}pay/")
    assert (api.post(f"{box}pay/")["balance"], api.get(box)["unsettled"]) == (500, [])

    before = money.rows(club)
    league.reverse_result(night)
    differences = {row["player"]: row["difference"] for row in api.get(box)["unsettled"]}
    assert differences == dict(zip(ids, [-1600, -300, 300, 1600], strict=True))
    assert money.rows(club) == before
    assert api.post(f"{box}pay/", {"player": ids[3]})["balance"] == -1100
    assert api.post(f"{box}pay/")["balance"] == 500
    assert money.rows(club)[: len(before)] == before


@pytest.mark.parametrize(
    "wrong",
    [{"amount": 0}, {"amount": -(10**7)}, {"note": " "}, {"note": "a\x07"}, {"tournament": "x"}],
)
def test_a_bad_free_entry_is_refused_by_name(api, night, wrong):
    sent = {"amount": -4000, "note": "Hall", "tournament": night.public_id} | wrong
    assert api.refused(400, "POST", "ledger/", sent)["field"] in wrong
    assert amounts(api) == []


def test_dues_are_taken_once_and_refunded_as_taken(api, club, players):
    at = f"seasons/{league.season(club, 1)[0].public_id}/"
    own = f"{at}dues/{players[0].public_id}/"
    assert api.refused(409, "PUT", own, {"paid": True})["code"] == "no_dues"
    assert api.refused(400, "PATCH", at, {"dues": -1})["field"] == "dues"
    for dues in (2000, 2500):
        assert api.ok("PATCH", at, {"dues": dues})["dues"] == dues
        assert api.ok("PUT", own, {"paid": True})["amount"] == 2000
    assert [row["paid"] for row in api.rows(f"{at}dues/")] == [True]
    for _twice in range(2):
        assert not api.ok("PUT", own, {"paid": False})["paid"]
    assert amounts(api) == [("dues", 2000), ("dues", -2000)]


def test_a_seasons_statement(api, client, club, players, night, entries):
    set_paid(entries[0], True, by=None)  # outside the season
    season, [first, second] = league.season(club, 2)
    at = f"seasons/{season.public_id}/"
    for each in (first, second):
        money.charge(league.play(each, players))  # $20, of which $7, $4, $3 and $1 are prizes
    api.post(f"{path_of(first)}cash-box/pay/")
    money.collect_dues(season, players[:3])
    api.post("ledger/", {"amount": 1234, "note": "=Raffle", "season": season.public_id})

    statement = api.get(f"{at}statement/")
    total = {"fees": 4000, "dues": 6000, "prizes": -1500, "other": -766, "balance": 7734}
    assert statement["total"].items() >= total.items()
    assert statement["unsettled"] == [second.public_id]
    assert sum(amount for _kind, amount in amounts(api, f"?season={season.public_id}")) == 7734
    assert amounts(api, f"?tournament={night.public_id}&kind=fee") == [("fee", 1000)]
    token = {"Authorization": f"Bearer {api.token}"}
    file = client.get(f"{api.base}{at}statement/download/", headers=token)
    rows = list(csv.reader(file.text.splitlines()))
    assert rows[2] == ["2024-10-22", "Winter, night 1", "20", "0", "-15", "0", "5"]
    assert rows[-2][1] == "'=Raffle"
    assert rows[-1] == ["", "Total", "40", "60", "-15", "-7.66", "77.34"]


def test_a_run_of_nights_takes_a_fee(api, club):
    season, _nights = league.season(club, 1)
    run = {"starts_at": "2025-01-07T19:00", "nights": 2, "fee": 300}
    api.post(f"seasons/{season.public_id}/nights/", run)
    assert [night.fee for night in season.nights.order_by("starts_at")] == [0, 300, 300]
