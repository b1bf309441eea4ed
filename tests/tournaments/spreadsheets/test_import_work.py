"""An import from its upload to its undoing."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.ratings.queries import club_ratings
from games.scoring.services import games
from salad_league.clubs.services.links import issue_link
from salad_league.clubs.services.players import add_player
from salad_league.core.errors import Conflict
from tests.support import build
from tests.support.spreadsheets import LONG, imported, preview, previewed, undone, worked
from tests.support.sweeps import sweep_once
from tournaments.models import Upload
from tournaments.players.services.merging import merge_players
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.spreadsheets.services import background, imports, storing

LATER = LONG.replace("2024", "2025")


def ratings(club):
    sweep_once()
    return {str(row.player): (row.rating, row.games) for row in club_ratings(club)}


def test_the_preview_stores_nothing_and_the_file_goes_once_it_is_imported(club):
    add_player(club, "KALE GREEN", by=None)
    job = previewed(club, LONG)
    seen = preview(job)
    assert (seen["games"], seen["new_count"], seen["matched_count"]) == (2, 3, 1)
    assert (club.games.count(), club.players.count()) == (0, 1)
    worked(imports.confirm_import(job, by=None))
    assert (job.status, job.games, job.players, club.games.count()) == ("done", 2, 3, 2)
    assert not Upload.objects.exists()


def test_two_uploads_of_one_file_double_nothing(club):
    jobs = [previewed(club, LONG) for _ in range(2)]
    for job in jobs:
        imports.confirm_import(job, by=None)
    assert [worked(job).status for job in jobs] == ["done", "preview"]
    assert "the club changed" in preview(jobs[1])["notes"][0]
    background.work_on(jobs[0])
    assert (club.games.count(), club.players.count()) == (2, 4)


def test_a_failure_midway_stores_nothing_and_is_not_tried_for_ever(club, monkeypatch):
    store, progress = games.add_past_games, []

    def fail_the_second(*arguments, **options):
        progress.append(background.progress_of(job)["percent"])
        store(*arguments, **options)
        assert len(progress) < 2

    monkeypatch.setattr(storing, "BATCH", 1)
    monkeypatch.setattr(storing, "add_past_games", fail_the_second)
    job = imports.confirm_import(previewed(club, LONG), by=None)
    with pytest.raises(ExceptionGroup):
        sweep_once()
    assert "The server failed" in preview(worked(job))["problems"][0]["message"]
    assert progress == [0, 50]
    assert (club.games.count(), club.players.count()) == (0, 0)


def test_an_answer_given_while_the_file_is_read_is_not_lost(club):
    job = imports.start_import(club, "results", LONG.encode(), by=None)
    imports.answer_import(club.imports.get(), {"negative": True}, by=None)
    background.work_on(job)
    assert preview(job) is None
    assert preview(worked(job))["first_games"][0]["scores"][0]["score"] == -1120


def test_namesakes_are_asked_about(club):
    _first, second = (add_player(club, "Kale Green", by=None) for _ in range(2))
    job = previewed(club, LONG)
    [question] = preview(job)["questions"]
    with pytest.raises(Conflict, match="open questions"):
        imports.confirm_import(job, by=None)
    answer = {"players": {question["name"]: question["options"][1]["value"]}}
    worked(imports.answer_import(job, answer, by=None))
    worked(imports.confirm_import(job, by=None))
    assert second.seats.count() == 1


def test_a_bare_name_beside_the_full_one_is_asked_about(club):
    add_player(club, "Kale Green", nickname="jr", by=None)
    assert not preview(previewed(club, LONG))["questions"]
    both = LONG.replace("Zoë Frisée,1120", "Kale Green (jr),1120")
    assert preview(previewed(club, both))["unanswered"] == 1


def test_near_duplicates_are_shown_and_can_be_joined(club):
    zoe = add_player(club, "Zoe Frise", by=None)
    text = LONG.replace("Basil Endive,500", "Basil Endiv,500")
    alike = preview(previewed(club, text))["lookalikes"]
    answers = {question["name"]: question["options"][1]["value"] for question in alike}
    assert answers == {"Zoë Frisée": zoe.public_id, "Basil Endiv": "Basil Endive"}
    assert imported(club, text, players=answers).players == 3
    assert zoe.seats.count() == 2


def test_a_merged_name_means_the_player_who_was_kept(club):
    imported(club, LONG)
    middle, kept = (add_player(club, name, by=None) for name in ("K. Green", "Curly Kale"))
    merge_players(middle, club.players.get(name="Kale Green"), by=None)
    merge_players(kept, middle, by=None)
    for text in (LONG, LONG.replace("Kale Green", "Curly Kale")):
        assert preview(previewed(club, text))["known"] == 2
    assert preview(previewed(club, "Kale Green\nK. Green", "players"))["new"] == []
    assert imported(club, LATER).players == 0
    assert kept.seats.count() == 2


def test_other_players_under_a_stored_label_and_date_are_another_game(club):
    imported(club, LONG)
    seen = preview(previewed(club, LONG.replace("Kale Green", "Cos Romaine")))
    assert (seen["games"], seen["known"]) == (1, 1)
    assert "stored with other players" in seen["notes"][0]


def test_anonymising_deletes_waiting_files_and_the_old_file_brings_no_name_back(club):
    imported(club, LONG)
    previewed(club, LATER)
    anonymise_player(club.players.get(name="Kale Green"), by=None)
    assert not Upload.objects.exists()
    assert preview(previewed(club, LONG))["new"] == []


def test_a_file_that_nobody_confirms_goes_after_a_day(club):
    done, _waiting = imported(club, LONG), previewed(club, LATER)
    club.imports.update(created_at=timezone.now() - timedelta(hours=25))
    fresh = previewed(club, LATER)
    assert set(club.imports.all()) == {done, fresh}


def test_only_a_few_files_may_wait(club):
    for _ in range(imports.MAX_WAITING):
        imports.start_import(club, "players", b"Ann", by=None)
    with pytest.raises(Conflict, match="waiting already"):
        imports.start_import(club, "players", b"Ann", by=None)


def test_undoing_gives_back_the_club_as_it_was(club):
    imported(club, LATER)
    idle = add_player(club, "Idle", by=None)
    before = ratings(club)
    job = imported(club, LONG.replace("Kale Green", "Cos").replace("Zoë Frisée", "Idle"))
    assert ratings(club) != before
    assert undone(job).status == "undone"
    assert ratings(club) == before
    assert {str(player) for player in club.players.all()} == {*before, str(idle)}
    with pytest.raises(Conflict):
        imports.undo_import(job, by=None)


def test_undoing_keeps_later_games_and_players_in_use(club):
    job = imported(club, LONG)
    issue_link(club.players.get(name="Zoë Frisée"), by=None)
    seated = [club.players.get(name="Kale Green"), *build.players(club, 3)]
    game = build.game(club, seated, build.totals())
    call_command("undo_import", club.slug, job.public_id, verbosity=0, stdout=(out := StringIO()))
    assert "Removed 2 games and 2 players" in out.getvalue()
    assert list(club.games.all()) == [game]
    assert imported(club, LONG).games == 2
