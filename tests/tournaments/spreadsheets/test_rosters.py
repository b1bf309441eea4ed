from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from salad_league.clubs.mail.queries import contact_of
from salad_league.clubs.mail.services.contacts import keep_contact
from salad_league.clubs.services.players import add_player
from tests.support.spreadsheets import imported, preview, previewed, undone, workbook

NAMES = ["Zoë Frisée", "Basil Endive"]


@pytest.fixture
def run(club, tmp_path):
    def import_content(content, *options):
        path, output = tmp_path / "roster", StringIO()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("import_players", club.slug, path, *options, stdout=output, stderr=output)
        return output.getvalue()

    return import_content


def names(club):
    return [str(player) for player in club.players.order_by("pk")]


@pytest.mark.parametrize(
    "content",
    [
        "Zoë Frisée\r\nBasil  Endive \r\n\r\nzoë frisée\r\n\r\n",
        "1. Zoë Frisée\n2. Basil Endive\n-----",
        "Members\n\nName\nZoë Frisée\nBasil Endive".encode("cp1252"),
        "Member #;Full name;Paid\n7;Zoë Frisée;yes\n8;Basil Endive;no",
        "Surname,First Name,Member\nFrisée,Zoë,yes\nEndive,Basil,yes",
        "Nom\tPrénom\nFrisée\tZoë\nEndive\tBasil".encode("utf-16"),
        workbook(Sheet=[[None, 1, NAMES[0]], [None, 2, NAMES[1]]]),
    ],
    ids=range(7),
)
def test_every_form_gives_the_same_players_once(club, run, content):
    assert "Would add 2 players" in run(content, "--dry-run")
    assert "Added 2 players" in run(content)
    assert "Added 0 players. Already in the club: 2" in run(content)
    assert names(club) == NAMES


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("Frisée, Zoë\nEndive, Basil", "--names last-first"),
        ("Zoë\tFrisée\nBasil\tEndive", "--names first-last"),
        ("Hall roster 2024\nZoë Frisée\nBasil Endive", "--first-line title"),
    ],
)
def test_an_unclear_list_is_asked_about(club, run, text, option):
    with pytest.raises(CommandError, match=option):
        run(text)
    run(text, *option.split())
    assert names(club) == NAMES


def test_a_comma_in_a_lone_column_is_part_of_the_name(club, run):
    run("Name\nEndive, Basil\nFrisée, Zoë")
    assert names(club) == ["Endive, Basil", "Frisée, Zoë"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Ann,a@example.org\nAnn,b@example.org", "Line 3: Ann is on line 2 too"),
        ("Ann,\n,b@example.org", "Line 3: the name is missing"),
    ],
)
def test_a_bad_row_refuses_all(club, run, rows, cause):
    with pytest.raises(CommandError, match=cause):
        run(f"name,email\n{rows}")
    assert names(club) == []


def test_contact_details_fill_blanks_and_undoing_empties_only_those(club):
    ann, bo = (add_player(club, name, by=None) for name in ("Ann", "Bo"))
    keep_contact(ann, email="old@example.org", by=None)
    text = "name,aka,e-mail,phone\nAnn,,a@example.org,555 0101\nBo,,b@example.org,\nBo,jr,,555 0102"
    assert "other contact details" in preview(previewed(club, text, "players"))["notes"][0]
    job = imported(club, text, "players")
    assert (contact_of(ann).email, contact_of(ann).phone) == ("old@example.org", "555 0101")
    assert contact_of(club.players.get(nickname="jr")).phone == "555 0102"
    keep_contact(bo, email="newer@example.org", by=None)
    undone(job)
    assert (contact_of(ann).email, contact_of(ann).phone) == ("old@example.org", "")
    assert contact_of(bo).email == "newer@example.org"
    assert names(club) == ["Ann", "Bo"]
