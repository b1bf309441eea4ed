"""What others see of an import between its steps, and what they may do meanwhile."""

import pytest
from django.urls import reverse

from games.profiles.queries import games_played_by, record_of
from salad_league.clubs.models import Club
from salad_league.clubs.services.players import add_player
from salad_league.core.errors import Conflict
from tests.support import build
from tests.support.spreadsheets import LONG, imported
from tests.support.sweeps import sweep_once
from tournaments import tasks
from tournaments.hidden_clubs.services import hidden_clubs
from tournaments.players.queries import career_of
from tournaments.players.services.merging import merge_players
from tournaments.spreadsheets.reading.findings import Choices
from tournaments.spreadsheets.services import background, imports, storing, undoing


@pytest.fixture
def importing(club, monkeypatch):
    """Imports two games, and calls `meanwhile` once the first is written."""
    monkeypatch.setattr(storing, "BATCH", 1)

    def run(meanwhile):
        def progress(stage, done, total):
            if (stage, done) == ("storing", 1):
                meanwhile()

        job = imports.new_import(club, "results", "", by=None)
        storing.import_file(job, LONG.encode(), Choices(), progress=progress)
        return job

    return run


def test_nothing_shows_between_steps(club, importing, client):
    basil = add_player(club, "Basil Endive", by=None)
    before = record_of(basil)
    client.force_login(operator := build.user())
    type(operator).objects.filter(pk=operator.pk).update(is_superuser=True)

    def look():
        assert basil.seats.count() == 1
        assert (games_played_by(basil), record_of(basil), career_of(basil).games) == ([], before, 0)
        assert (list(Club.objects.all()), list(club.players.all())) == ([club], [basil])
        for page, count in (("games_game", 0), ("clubs_player", 1), ("clubs_club", 1)):
            listed = client.get(reverse(f"admin:{page}_changelist")).context["cl"]
            assert listed.result_count == count

    assert importing(look).games == 2
    assert not hidden_clubs()


def test_a_game_confirmed_meanwhile_is_not_among_the_imports_numbers(club, importing):
    job = importing(lambda: build.game(club, result=build.totals()))
    assert (job.first_number, club.games.count()) == (2, 3)
    undoing.take_out(imports.undo_import(job, by=None))
    assert club.games.get().number == 1


def test_a_merge_meanwhile_stops_it_and_leaves_nothing(club, importing):
    basil, kept = (add_player(club, name, by=None) for name in ("Basil Endive", "Curly"))
    with pytest.raises(Conflict, match="changed meanwhile"):
        importing(lambda: merge_players(kept, basil, by=None))
    assert (list(club.players.all()), kept.seats.count(), list(hidden_clubs())) == ([kept], 0, [])


def test_work_whose_hidden_club_was_cleared_shows_nothing(club, importing):
    with pytest.raises(Conflict, match="interrupted"):
        importing(tasks.clear_hidden_clubs)  # this thread has the claim, as if it had been lost
    assert (club.games.count(), club.players.count()) == (0, 0)


def test_an_undo_that_fails_after_its_games_have_gone_goes_on_later(club, monkeypatch):
    job = imports.undo_import(imported(club, LONG), by=None)
    with monkeypatch.context() as broken:
        broken.setattr(undoing, "_remove_unused", None)
        with pytest.raises(TypeError):
            background.work_on(job)
    assert (club.imports.get().status, club.games.count()) == ("undoing", 0)
    sweep_once()
    assert (club.imports.get().status, club.players.count()) == ("undone", 0)


def test_a_small_file_does_not_wait_for_a_large_one(club, monkeypatch):
    monkeypatch.setattr(background, "LARGE_FILE", len(LONG.encode()))
    for text in (LONG + "\n", LONG):
        imports.start_import(club, "results", text.encode(), by=None)
    tasks.work_on_imports()
    assert [job.status for job in club.imports.order_by("pk")] == ["reading", "preview"]
    tasks.work_on_large_imports()
    assert {job.status for job in club.imports.all()} == {"preview"}
