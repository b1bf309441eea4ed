"""A file that is not what it was given as says what it is, and blocks nothing."""

import gzip
from datetime import date

import pytest
from django.utils import translation

from tests.support.spreadsheets import LONG, preview, previewed, workbook, worked
from tournaments.spreadsheets.services import imports

NOT_UTF8 = b"\xc3\xa9\xff\0"


def problems(club, content, kind="results"):
    return [problem["message"] for problem in preview(previewed(club, content, kind))["problems"]]


@pytest.mark.parametrize(
    "content",
    [
        "Name,2024-05-03,2024-05-10,Total\nAnn,1,2,3\nBo,4,5,9\nCy,6,,6",
        "Spring\n\nName\t3 May 2024\tTotal\nAnn\t1\t1\nBo\t4\t4",
        ",03/05/2024,10/05/2024,17/05/2024\nAnn,1,2,3\nBo,4,5,9\nCy,6,7,6",
        workbook(Sheet=[["Player", date(2024, 5, 3), date(2024, 5, 10)], ["Ann", 1, 2]]),
    ],
    ids=range(4),
)
def test_a_column_for_each_date_is_named_as_unsupported(club, content):
    [problem] = problems(club, content)
    assert "does not say who sat together" in problem


@pytest.mark.parametrize(
    "text",
    ["Ann\nBo", "1. Ann\n2. Bo", "No.,Name,Email,Phone\n1,Ann,a@example.org,5550101\n2,Bo,,"],
)
def test_a_roster_given_as_results_can_be_read_as_one(club, desk, text):
    job = previewed(club, text)
    page = desk.get(job.get_absolute_url()).text
    assert "This looks like a roster" in page
    assert 'name="roster"' in page
    assert "command line" not in page
    desk.post(job.get_absolute_url(), {"seen": job.version, "roster": "yes"})
    assert (worked(job).kind, preview(job)["new"]) == ("players", ["Ann", "Bo"])


@pytest.mark.parametrize(
    "text", ["Name,Lost\nAnn,10\nBo,20", "Ann,10\nBo,20", "game,Kto,Ile\n1,Ann,1", "Ann 1\nBo 2"]
)
def test_scores_under_no_known_heading_are_no_roster(club, text):
    seen = preview(previewed(club, text))
    assert not seen["is_roster"]
    assert {question["choice"] for question in seen["questions"]} == {"columns"}


@pytest.mark.parametrize("language", ["en", "fr-ca"])
@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("results", "game,Kto,Ile\n1,Ann,1"),
        ("results", "Date,Player,Score\n2024-03-01,Ann,1"),
        ("results", "Game,Player,Pts (a),Pts (b)\n1,Ann,1,1"),
        ("results", "Date,Ann,Bo,Cy\n2024-03-01,-1,-2,-3"),
        ("players", "Ann,Lee,a@example.org"),
    ],
)
def test_a_preview_names_no_command_line_option(club, language, kind, text):
    with translation.override(language):
        seen = preview(previewed(club, text, kind))
    said = [*seen["notes"], *seen["doubts"], *(problem["message"] for problem in seen["problems"])]
    said += [question["text"] for question in seen["questions"]]
    assert said
    assert "--" not in " ".join(said)


def test_a_new_file_pushes_out_the_oldest_preview(club):
    jobs = [previewed(club, LONG) for _ in range(imports.MAX_WAITING + 1)]
    assert list(club.imports.order_by("pk")) == jobs[1:]


def test_a_bad_address_is_quoted(club):
    [note] = preview(previewed(club, "Name,Email\nAnn,ann at home", "players"))["notes"]
    assert "“ann at home”" in note


@pytest.mark.parametrize("kind", ["results", "players"])
@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"\x89PNG\r\n\x1a\n" + NOT_UTF8, "a picture"),
        (b"\xff\xd8\xff\xe0" + NOT_UTF8, "a picture"),
        (b"\n%PDF-1.7\n" + NOT_UTF8, "a PDF"),
        (gzip.compress(b"{}", mtime=0), "salad-league restore"),
        (b"BZh91AY" + NOT_UTF8, "not a text file"),
    ],
    ids=["png", "jpeg", "pdf", "gzip", "other"],
)
def test_a_file_that_is_no_table_is_called_what_it_is(club, kind, data, said):
    [problem] = problems(club, data, kind)
    assert said in problem
