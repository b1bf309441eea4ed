"""A file's names reach the right players, spelt rightly, with their contact details."""

import pytest
from django.core.management import CommandError

from salad_league.clubs.mail.models import Contact
from salad_league.clubs.services.players import add_player
from tests.support.api import Api
from tests.support.spreadsheets import undone
from tests.support.sweeps import sweep_once
from tournaments.spreadsheets import forms as imports

TYPED = """Member,Home phone,Cell,E-mail address
Fennel Bulb,613-555-0171,,fennel@example.org
Chive Talks,555-0172 / 555-0173,,N/A
Sorrel Leaf,none,(613) 555-0174 ext. 12,sorrel at home
Cress Waters,,,no e-mail
Total players: 4,,,
"""
CONTACTS = {
    "Fennel Bulb": ("613-555-0171", "fennel@example.org"),
    "Chive Talks": ("555-0172", ""),
    "Sorrel Leaf": ("(613) 555-0174 x12", ""),
}
SHORT = "Date,Fennel,Doc,Sprout\n2023-11-07,180,395,545\n"
ACCENTED = "Date,Zoë Frisée,Léa Chou,Émile Navet\n2023-11-07,180,395,545\n"


def names(club):
    return [player.name for player in club.players.order_by("pk")]


def contacts():
    return {str(row.player): (row.phone, row.email) for row in Contact.objects.all()}


@pytest.fixture
def roster(club):
    people = [("Fennel Bulb", ""), ("Chive Talks", "Doc"), ("Sorrel Leaf", "")]
    return [add_player(club, name, nickname=known_as, by=None) for name, known_as in people]


def test_a_typed_roster_by_command(club, command):
    said = command(TYPED, name="import_players")
    assert (names(club), contacts()) == ([*CONTACTS, "Cress Waters"], CONTACTS)
    assert "Line 4: “sorrel at home” is no email address" in said
    assert "Line 3: of “555-0172 / 555-0173”, only “555-0172” is kept" in said
    assert "N/A" not in said


def test_a_typed_roster_on_the_page(club, upload):
    page = upload(TYPED, "players")
    assert "613-555-0171 · fennel@example.org" in page.text
    page.confirm()
    assert (names(club), contacts()) == ([*CONTACTS, "Cress Waters"], CONTACTS)


@pytest.mark.parametrize(
    "text",
    [
        "Ann,\nBo,\n",
        "sep=;\nAnn\nBo",
        "# Exported: today\n# Source: hall\nAnn\nBo\n2 members",
        "Name\nAnn\nBo\nUpdated: last March",
    ],
)
def test_what_stands_around_a_list_is_no_player(club, command, text):
    command(text, name="import_players")
    assert names(club) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("Nombre,Móvil\n", ["Nombre=player", "Móvil=phone"]),
        ("Name,Móvil\n", ["Móvil=phone"]),
        ("", ["A=player", "B=phone"]),
    ],
)
def test_a_rosters_unknown_columns_are_asked_about(command, header, options):
    text = header + "Ann,555-0171\nBo,555-0172"
    with pytest.raises(CommandError, match="555-0171, 555-0172 → \\?"):
        command(text, name="import_players")
    command(text, *(f"--column={option}" for option in options), name="import_players")
    assert contacts() == {"Ann": ("555-0171", ""), "Bo": ("555-0172", "")}


def test_a_first_name_or_nickname_is_asked_about_and_the_answer_remembered(club, command, roster):
    with pytest.raises(CommandError, match=r"(?s)Fennel Bulb.*Chive Talks \(Doc\)"):
        command(SHORT)
    matches = ["Fennel=Fennel Bulb", f"Doc={roster[1].public_id}", "Sprout=Sorrel Leaf"]
    command(SHORT, *(f"--player={match}" for match in matches))
    said = command(SHORT.replace("07", "14").replace("Sprout", "SPROUT"))
    assert "“Fennel” is taken to be Fennel Bulb, as in an earlier import" in said
    assert [player.seats.count() for player in club.players.all()] == [2, 2, 2]


def test_any_new_name_can_be_matched_on_the_page_and_undoing_forgets_it(club, upload, roster):
    page = upload(SHORT)
    ids = [player.public_id for player in roster]
    page.answer(dict(zip(["“Fennel”", "“Doc”", "“Sprout”"], ids, strict=True)))
    assert "Sorrel Leaf&nbsp;<b>545</b>" in page.text
    page.confirm()
    assert club.players.count() == 3
    later = upload(SHORT.replace("07", "14"))
    assert "Sorrel Leaf&nbsp;<b>545</b>" in later.text
    assert "Sprout&nbsp;<b>545</b>" in later.answer({"“Sprout”": "new"}).text
    undone(page.job)
    assert "Please answer 2 questions" in upload(SHORT).text


def test_in_a_very_large_club_the_player_is_typed(upload, roster, monkeypatch):
    monkeypatch.setattr(imports, "MAX_OPTIONS", 0)
    page = upload(SHORT.replace("Fennel,Doc", "Ann,Bo"))
    assert '<option value="Sorrel Leaf">' in page.text
    assert "Sorrel Leaf&nbsp;<b>545</b>" in page.answer({"“Sprout”": "sorrel leaf"}).text


def test_names_are_folded_unless_the_club_spells_two_players_apart(club, command):
    for name in ("René", "Rene", "Søren O\u2019Leek"):
        add_player(club, name, by=None)
    command("Date,Rene,René,soren o'leek,Léa,Lea\n2023-11-07,10,20,30,40,\n2023-11-14,10,20,30,,40")
    assert {str(player): player.seats.count() for player in club.players.all()} == dict.fromkeys(
        ("René", "Rene", "Søren O\u2019Leek", "Léa"), 2
    )


@pytest.mark.parametrize("name", ["import_results", "import_players", "rate"])
def test_each_command_takes_an_encoding(command, name):
    text = "Name\nZoë Frisée" if name == "import_players" else ACCENTED
    with pytest.raises(CommandError, match="No encoding is named “punycode”"):
        command(text, "--encoding", "punycode", name=name)
    said = command(text.encode("mac_roman"), "--encoding", "macroman", name=name)
    assert "Zoë Frisée" in said
    assert "in Mac Roman" in said


@pytest.mark.parametrize("third", ["Émile Navet", "François Navet"])
def test_the_preview_names_the_encoding_and_offers_another(club, upload, third):
    page = upload(ACCENTED.replace("Émile Navet", third).encode("mac_roman"))
    assert "Windows-1252" in page.text
    page.answer({"encoding": "mac-roman"}).confirm()
    assert names(club) == ["Zoë Frisée", "Léa Chou", third]


def test_the_api_takes_an_encoding(organiser):
    api, data = Api(organiser), ACCENTED.encode("mac_roman")
    api.refused(400, "POST", "import-file/?kind=results&encoding=nope", raw=data)
    job = api.post("import-file/?kind=results&encoding=mac_roman", raw=data)["id"]
    sweep_once()
    seen = api.get(f"imports/{job}/")["preview"]
    assert (seen["encoding"], seen["new"][0]) == ("mac-roman", "Zoë Frisée")
    assert (
        api.refused(400, "PATCH", f"imports/{job}/", {"encoding": "hex"})["code"] == "bad_encoding"
    )


@pytest.mark.parametrize(
    ("text", "option", "cause"),
    [
        (SHORT, "Sprout=Nobody", "“Nobody”, which is no one player's name or id"),
        ("Date,Fennel Bulb,Sorrel Leaf,Sprout\n2023-11-07,1,2,3", "Sprout=Sorrel Leaf", "twice"),
        (SHORT, "Sprout", "two things with = between them"),
        (
            "Game,Date,Ann,Bo,Sorrel Leaf,Sprout\n1,2023-11-07,1,2,3,\n1,2023-11-07,1,2,,3",
            "Sprout=Sorrel Leaf",
            "again, under other names",
        ),
    ],
    ids=["nobody", "twice in a game", "half an answer", "a game twice"],
)
def test_an_answer_that_cannot_be_right_imports_nothing(club, command, roster, text, option, cause):
    with pytest.raises(CommandError, match=cause):
        command(text, "--player", option)
    assert not club.games.exists()


def test_a_near_name_comes_with_the_option_that_would_join_them(command, roster):
    said = command("Name\nFenel Bulb", "--dry-run", name="import_players")
    assert f'If they are one person: --player "Fenel Bulb={roster[0].public_id}"' in said


def test_the_page_asks_who_a_near_name_is(club, upload, roster):
    page = upload("Name,Phone\nFenel Bulb,613-555-0171", kind="players")
    page.answer({"Who is “Fenel Bulb”?": roster[0].public_id}).confirm()
    assert (club.players.count(), contacts()) == (3, {"Fennel Bulb": ("613-555-0171", "")})
