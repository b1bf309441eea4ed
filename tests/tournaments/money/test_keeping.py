"""Whatever happens to a night or a player, no ledger row is lost or changed in amount."""

import pytest

from salad_league.clubs.services.players import add_player
from salad_league.core.errors import Conflict
from tests.support import build, money
from tests.tournaments.seasons import build as league
from tournaments.entries.services.entries import admit, withdraw
from tournaments.lifecycle.services import delete_tournament
from tournaments.money.queries import cash_box, fees_owed, statement_of
from tournaments.money.services import add_free_entry, set_dues_paid, set_paid
from tournaments.players.services.claims import grant_player
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.players.services.roster import delete_player
from tournaments.privacy.queries import own_data
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.seasons.services.nights import cancel_night
from tournaments.seasons.services.seasons import delete_season


def refusal(service, row):
    with pytest.raises(Conflict) as raised:
        service(row, by=None)
    return raised.value.code


def test_what_the_ledger_names_cannot_be_deleted(club, night, entries):
    set_paid(entries[0], True, by=None)
    season, _nights = league.season(club, 1)
    money.collect_dues(season, [entries[1].player])
    before = money.rows(club)
    assert refusal(delete_tournament, night) == refusal(delete_season, season) == "has_money"
    assert {refusal(delete_player, entry.player) for entry in entries[:2]} == {"has_money"}
    assert (money.rows(club), night.entries.count()) == (before, 4)


def test_a_season_with_money_in_a_night_is_kept_with_its_statement(club):
    season, [kept, _empty] = league.season(club, 2)
    add_free_entry(kept, -4000, "Hall", by=None)
    assert refusal(delete_season, season) == "has_money"
    assert statement_of(season).total.balance == -4000


def test_withdrawing_refunds_nothing_by_itself(night, entries):
    withdraw(set_paid(entries[0], True, by=None), by=None)
    withdraw(entries[1], by=None)
    assert cash_box(night).split.taken == 1000
    assert [fee.entry for fee in fees_owed(night)] == entries[2:]


def test_a_cancelled_night_holds_its_fees_until_they_are_refunded(club, players):
    season, [night] = league.season(club, 1)
    entry = admit(night, players[0], here=True, by=None)
    split = cash_box(cancel_night(money.charge(night), by=None)).split
    assert (split.taken, split.house, split.prizes, split.remainder) == (500, 0, [], 500)
    assert statement_of(season).unsettled == [night]
    set_paid(entry, False, by=None)
    assert (statement_of(season).unsettled, fees_owed(night)) == ([], [])


def test_a_merge_moves_the_rows_and_its_undo_moves_them_back(club, entries):
    keep, twin = (set_paid(entry, True, by=None).player for entry in entries[:2])
    before = money.rows(club)
    merge = merge_players(keep, twin, by=None)
    assert money.rows(club) == [("fee", 1000, keep.pk)] * 2
    undo_merge(merge, by=None)
    assert money.rows(club) == before


def test_two_fees_of_one_person_are_refunded_together_and_the_merge_then_stands(club, entries):
    keep, twin = (set_paid(entry, True, by=None).player for entry in entries[:2])
    merge = merge_players(keep, twin, by=None)
    set_paid(entries[0], False, by=None)
    assert refusal(undo_merge, merge) == "money_since"
    assert money.rows(club) == [("fee", amount, keep.pk) for amount in (1000, 1000, -2000)]


def test_dues_money_since_a_merge_keep_it(club, players):
    season, _nights = league.season(club, 1)
    money.collect_dues(season, [players[1]])
    merge = merge_players(*players[:2], by=None)
    set_dues_paid(season, players[0], False, by=None)
    assert refusal(undo_merge, merge) == "money_since"


def test_a_fee_paid_since_a_merge_goes_back_with_the_duplicates_entry(club, entries):
    merge = merge_players(*build.players(club, 1), entries[0].player, by=None)
    for paid in (True, False, True):
        set_paid(entries[0], paid, by=None)
    twin = undo_merge(merge, by=None)
    assert money.rows(club) == [("fee", amount, twin.pk) for amount in (1000, -1000, 1000)]


def test_a_player_can_download_their_rows_and_anonymising_keeps_the_amounts(club, night):
    user, olive = build.user(), add_player(club, "Olive Romaine", by=None)
    set_paid(admit(night, grant_player(olive, user, by=None), here=True, by=None), True, by=None)
    add_free_entry(night, -300, "Milk, bought by Olive", by=None)
    [own] = own_data(user)["players"][0]["ledger"]
    assert (own["kind"], own["cents"], own["currency"]) == ("fee", 1000, "CAD")
    before = money.rows(club)
    anonymise_player(olive, by=None)
    assert money.rows(club) == before
    assert club.ledger.last().note == "Milk, bought by [name removed]"


def test_money_for_a_night_that_both_had_entered_keeps_a_merge(club, entries):
    merge = merge_players(entries[0].player, entries[1].player, by=None)
    set_paid(entries[0], True, by=None)
    assert refusal(undo_merge, merge) == "money_since"
