"""What others see of a replaced club while it is being deleted, and what they may still do."""

import pytest
from django.apps import apps

from games.models import SeatKey
from games.scoring.queries.phone import find_by_code
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services.clubs import update_club
from salad_league.clubs.services.players import add_player
from salad_league.core.db.locking import lock_all
from salad_league.core.errors import Conflict
from tests.support import build
from tests.tournaments.archive import files
from tournaments import tasks
from tournaments.archive.services import replacing, restoring
from tournaments.common.queries.versions import tournament_versions
from tournaments.hidden_clubs import services as hidden
from tournaments.models import GuestContact, Tournament


@pytest.fixture
def swap(monkeypatch):
    """Replaces a club with its own archive, and stops before any of the old one is deleted."""

    def run(club):
        with monkeypatch.context() as stopped:
            stopped.setattr(hidden, "delete_club", lambda club: None)
            return files.restored(files.exported(club), replace=True).club

    return run


def test_nothing_leads_to_the_old_club(busy, swap):
    before, codes = files.picture(busy), list(busy.games.values_list("code", flat=True))
    busy.tournaments.update(door_code="open")
    GuestContact.objects.update(digest="mailed")
    SeatKey.objects.create(table=busy.games.filter(online__isnull=False)[0].online, position=0)
    club = swap(busy)
    assert (busy.games.count(), list(Club.objects.all())) == (len(codes), [club])
    assert files.picture(club) == before
    assert not any(map(find_by_code, codes))
    assert not Player.objects.filter(club=busy).exclude(user=None)
    assert not Tournament.objects.filter(door_code="open")
    assert not GuestContact.objects.filter(digest="mailed")
    assert not SeatKey.objects.exists()
    assert not busy.memberships.exists()


def test_the_sweep_leaves_as_many_rows_as_a_restore_that_ends(busy):
    def sizes():
        return {model: model._base_manager.count() for model in apps.get_models()}

    data = files.exported(busy)
    files.restored(data, replace=True)
    expected = sizes()
    with pytest.MonkeyPatch.context() as stopped:
        stopped.setattr(hidden, "delete_club", lambda club: None)
        files.restored(data, replace=True)
    assert sizes() != expected
    tasks.clear_hidden_clubs()
    assert sizes() == expected


def test_a_write_to_what_was_read_before_the_swap_is_refused(club, swap):
    game = build.game(club)
    swap(club)
    for write in (
        lambda: record_totals(game, build.totals(), Edit(None)),
        lambda: update_club(club, by=None, town="Hull"),
        lambda: lock_all(list(club.players.all())),
    ):
        with pytest.raises(Conflict, match="just deleted"):
            write()


def test_a_club_that_keeps_changing_is_not_replaced(club, monkeypatch, data_dir):
    keep, data = replacing.keep_archive, files.exported(club)

    def keep_and_change(old):
        kept = keep(old)
        add_player(old, "Came later", by=None)
        return kept

    monkeypatch.setattr(replacing, "keep_archive", keep_and_change)
    with pytest.raises(Conflict, match="Try again"):
        files.restored(data, replace=True, discard_newer=True)
    assert Club.objects.get().players.count() == restoring.TRIES
    assert list(data_dir.glob("replaced/*")) == []


def test_a_late_write_that_takes_no_lock_is_not_acknowledged(
    club, swap, django_capture_on_commit_callbacks
):
    swap(club)
    with pytest.raises(Conflict, match="deleted"), django_capture_on_commit_callbacks(execute=True):
        add_player(club, "Latecomer", by=None)


def test_an_open_desk_hears_of_the_swap_and_shows_the_new_codes(club, desk, swap):
    night = build.published(build.tournament(club, present=4)).tournament
    address = f"{night.get_absolute_url()}desk/"
    seen, streamed = desk.get(address).context["version"], tournament_versions([night.public_id])
    code = swap(club).games.get().printed_code
    assert tournament_versions([night.public_id]) != streamed
    assert code in desk.get(address, {"seen": seen}, headers={"HX-Request": "true"}).text
