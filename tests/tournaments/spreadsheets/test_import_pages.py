import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from salad_league.core.spreadsheets import rows
from tests.support.spreadsheets import (
    LONG,
    cells,
    imported,
    previewed,
    undone,
    workbook,
    worked,
)
from tests.support.sweeps import sweep_once
from tournaments.spreadsheets.services import imports, undoing


@pytest.fixture
def start(club):
    return reverse("spreadsheets", args=[club.slug])


def press(desk, job, **changes):
    """Sends the preview's form as a browser would."""
    form = desk.get(job.get_absolute_url()).context["form"]
    shown = {field.name: field.value() for field in form if field.value()}
    desk.post(job.get_absolute_url(), {**shown, "seen": job.version, **changes})
    return worked(job)


def test_upload_preview_import_and_undo(club, desk, start):
    file = SimpleUploadedFile("old.xlsx", workbook(Results=cells(LONG)))
    page = desk.post(start, {"kind": "results", "file": file}, follow=True)
    assert "<progress" in page.text
    job = worked(club.imports.get())
    assert "Kale Green" in desk.get(job.get_absolute_url()).text
    assert press(desk, job, confirm="yes").status == "done"
    assert "Imported 2 games" in desk.get(job.get_absolute_url()).text
    desk.post(reverse("import-undo", args=[club.slug, job.public_id]))
    assert (worked(job).status, club.games.count()) == ("undone", 0)


def test_pasted_cells_and_a_question(club, desk, start):
    text = LONG.replace(",", "\t").replace("2024-03-14", "03/04/2024")
    desk.post(start, {"kind": "results", "text": text})
    job = worked(club.imports.get())
    assert press(desk, job, confirm="yes").status == "preview"
    press(desk, job, **{"question-0": "mdy"})
    press(desk, job, confirm="yes")
    assert str(club.games.get(label="1").played_on) == "2024-03-04"


def test_columns_can_be_named_and_a_date_given(club, desk):
    job = previewed(club, "game,Kto,Ile\n1,Ann,1\n1,Bo,2\n1,Cy,3")
    press(desk, job, **{"column-1": "player", "column-2": "score"})
    press(desk, job, **{"question-0": "2024-03-14"})
    assert press(desk, job, confirm="yes").games == 1


def test_only_the_preview_that_was_seen_is_imported(club, desk):
    job = previewed(club, LONG)
    assert press(desk, job, confirm="yes", seen=job.version - 1).status == "preview"
    assert press(desk, job, confirm="yes", **{"negative-4": "on"}).status == "preview"
    assert not club.games.exists()


def test_bad_rows_are_listed_and_the_file_can_be_discarded(club, desk):
    job = previewed(club, LONG.replace("500", "<b>lots"))
    page = desk.get(job.get_absolute_url()).text
    assert "<b>Line 6:</b> the score “&lt;b&gt;lots”" in page
    assert 'name="confirm"' not in page
    desk.post(reverse("import-discard", args=[club.slug, job.public_id]))
    assert not club.imports.exists()


def test_nothing_and_too_much_are_refused_at_once(club, desk, start, monkeypatch):
    monkeypatch.setattr(rows, "MAX_FILE_SIZE", 10)
    assert "Choose a file or paste" in desk.post(start, {"kind": "results"}).text
    file = SimpleUploadedFile("big.csv", LONG.encode())
    assert "is larger than" in desk.post(start, {"kind": "results", "file": file}).text
    assert not club.imports.exists()


def test_too_long_a_paste_is_told_to_upload_a_file(club, desk, start, settings):
    text = "x" * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
    page = desk.post(start, {"kind": "results", "text": text})
    assert page.status_code == 413
    assert "upload the file instead" in page.text


def test_a_column_of_sums_is_settled_on_the_page(club, desk):
    job = previewed(club, "Date,Ann,Bo,Cy,All\n2024-03-14,1,2,4,7")
    press(desk, job, **{"column-4": "ignore"})
    assert press(desk, job, confirm="yes").players == 3


def test_a_failed_undo_is_told_and_can_be_tried_again(club, desk, monkeypatch):
    job = imports.undo_import(imported(club, LONG), by=None)
    version = job.version
    with monkeypatch.context() as broken, pytest.raises(ExceptionGroup):  # noqa: PT012
        broken.setattr(undoing, "mark_stale", None)
        sweep_once()
    assert (worked(job).status, job.version, club.games.count()) == ("done", version + 1, 2)
    assert "failed to undo this import" in desk.get(job.get_absolute_url()).text
    assert (undone(job).status, job.undo_failed, club.games.count()) == ("undone", False, 0)
