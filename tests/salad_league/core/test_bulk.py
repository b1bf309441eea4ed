"""Rows that are inserted in bulk come back with their own keys, in order."""

import pytest

from games.models import DealSet
from salad_league.clubs.models import Player
from salad_league.core.db import bulk
from tests.support import build
from tournaments.models import Round

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize("count", [0, 1, bulk.ROWS_A_STATEMENT, 2 * bulk.ROWS_A_STATEMENT + 1])
def test_each_row_gets_its_key(club, count):
    names = [f"Cress {count - number}" for number in range(count)]
    keys = bulk.insert_columns(Player, {"club_id": [club.pk] * count, "name": names})
    stored = dict(club.players.values_list("pk", "name"))
    assert [stored[key] for key in keys] == names


def test_rows_that_others_add_meanwhile_are_not_taken_for_these(club, monkeypatch):
    insert = bulk.insert_numbers

    def after_another(*arguments):
        Player.objects.create(club=club, name="Chive")
        insert(*arguments)

    monkeypatch.setattr(bulk, "insert_numbers", after_another)
    [player] = bulk.insert_columns(Player, {"club_id": [club.pk], "name": ["Sorrel"]})
    assert Player.objects.get(pk=player).name == "Sorrel"


def test_rows_with_no_public_id_get_their_keys_if_others_refer_to_them(db):
    deals = [["2C"], ["3C"], ["2C"]]
    keys = bulk.insert_columns(DealSet, {"deals": deals})
    assert len(set(keys)) == len(deals)
    assert [DealSet.objects.get(pk=key).deals for key in keys] == deals


def test_rows_that_a_constraint_tells_apart_get_their_keys(club):
    one, other = build.tournament(club).pk, build.tournament(club).pk
    places = [(other, 2), (one, 2), (other, 1)]
    nights, numbers = zip(*places, strict=True)
    columns = {
        "tournament_id": nights,
        "number": numbers,
        "status": ["closed"] * 3,
        "draw": [1] * 3,
    }
    stored = Round.objects.values_list("tournament", "number")
    assert [stored.get(pk=key) for key in bulk.insert_columns(Round, columns)] == places
