"""What a results file says of bots, and of people who share a name."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.nights import game_at
from tests.support.spreadsheets import LONG, imported, preview, previewed
from tests.tournaments.rounds.test_online import draft_of, play_out
from tournaments.rounds.services import online

LEFT_OUT = "a game with a bot is unrated, and is left out."


def download(desk, club, format="csv"):
    return desk.get(reverse("download-club-results", args=[club.slug, format])).content


def test_a_game_with_a_bot_is_downloaded_and_never_imported(club, desk, tmp_path):
    round_ = online.play_online(draft_of(club, 3), bots="random", by=None)
    totals = play_out(game := game_at(round_, 1))
    rows = [line.split(",") for line in download(desk, club).decode().splitlines()[1:]]
    names = [str(seat.player or "Pepper [bot]") for seat in game.seats.all()]
    assert [(row[-4], int(row[-3])) for row in rows] == list(zip(names, totals, strict=True))
    (path := tmp_path / "bots.csv").write_bytes(download(desk, club))
    with pytest.raises(CommandError, match=LEFT_OUT):
        call_command("rate", path)
    imported(club, LONG)
    for format in ("csv", "xlsx"):
        data = download(desk, club, format)
        at_home = preview(previewed(club, data))
        assert (at_home["known"], at_home["can_import"], at_home["problems"]) == (2, False, [])
        assert at_home["notes"] == [f"Line 9: {LEFT_OUT}"]
        job = imported(build.club(format), data)
        assert (job.games, job.players) == (2, 4)


def test_a_namesake_is_pointed_out_and_raises_no_question(club, desk, tmp_path):
    plain = add_player(club, "Kale Green", by=None)
    add_player(club, "Kale Green", nickname="junior", by=None)
    seen = preview(previewed(club, LONG))
    [note] = seen["notes"]
    assert "write the name as “Kale Green (junior)”" in note
    assert seen["can_import"]
    (path := tmp_path / "results.csv").write_text(LONG, encoding="utf-8")
    out = StringIO()
    call_command("import_results", club.slug, path, stdout=out, stderr=out, verbosity=0)
    assert note in out.getvalue()
    assert plain.seats.count() == 1
    roster = desk.get(reverse("download-players", args=[club.slug, "csv"])).content
    assert preview(previewed(club, roster, "players"))["questions"] == []
    assert preview(previewed(club, download(desk, club)))["questions"] == []
