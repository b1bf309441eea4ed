"""An import or a restore holds its locks for long, and others must get by."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.models import OnlineGame
from games.online.queries.state import moves_a_hand, table_of
from games.online.services.play import move_due
from games.ratings import services as ratings
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.clubs.jobs.models import Setback
from salad_league.core.db.locking import lock
from tests.crosscutting.races.overlap import Overlap
from tests.games.online import tables
from tests.games.online.tables import BOT
from tests.support import build
from tests.tournaments.archive import files

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_a_restore_waits_for_a_score_that_is_being_written(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    club = build.club("hall")
    game, data = build.game(club), files.exported(club)
    race = Overlap([lambda: files.restored(data, replace=True, discard_newer=True)])

    def write():
        lock(game)
        race.let_in()
        record_totals(game, build.totals(), Edit(None))

    assert race.run(write) == [None, None]
    [kept] = (tmp_path / "replaced").iterdir()
    assert files.first(files.records(kept.read_bytes()), "game")["status"] == "confirmed"


def test_bots_play_on_elsewhere_while_one_clubs_ladder_is_held():
    club, rival = build.club("hall"), build.club("rival")
    ending = tables.start(club, build.players(club, 4), clock=60)
    for _card in range(2 * moves_a_hand(table_of(ending)) - 1):
        tables.play_one(ending)
    OnlineGame.objects.update(due_at=timezone.now())
    other = tables.start(rival, [*build.players(rival, 1), BOT, BOT])

    def bots():
        with closing(connection):
            move_due()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        ratings.lock_ladder(club)
        pool.submit(bots).result(60)
    assert (table_of(other).moves, table_of(ending).game.status) == (2, "playing")
    assert not Setback.objects.exists()
    tables.run_out_the_clock(ending)
    assert table_of(ending).game.status == "confirmed"
