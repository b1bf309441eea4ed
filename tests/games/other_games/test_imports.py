import json
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.rating_systems import fitting
from games.rating_systems.salad import Salad
from games.ratings.queries import club_ratings, previews_of
from games.ratings.services import apply_preview, catch_up, request_preview, work_out_preview
from tests.support import build, records, spreadsheets
from tests.support.browsing import shown


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=StringIO(), verbosity=0)
    return output.getvalue()


def league(seed, games, skill):
    """Tables of four from twelve players, where low wins. `skill` is their spread over luck's."""
    rng = Random(seed)
    levels = [rng.gauss(0, skill) for _player in range(12)]
    return [
        {player: round(100 * rng.gauss(levels[player], 1)) for player in rng.sample(range(12), 4)}
        for _game in range(games)
    ]


def as_file(tables, sign):
    rows = (
        f"{number},2024-01-01,{'ABCDEFGHIJKL'[player] * 5},{sign * score}"
        for number, table in enumerate(tables, 1)
        for player, score in table.items()
    )
    return "\n".join(["game,date,player,score", *rows])


def test_a_high_wins_file_rates_as_its_negation_and_may_be_salads_too(club, tmp_path):
    whist, tables = build.other_game(club, "Whist"), league(1, 12, 1)
    (low := tmp_path / "low.csv").write_text(as_file(tables, 1))
    (high := tmp_path / "high.csv").write_text(as_file(tables, -1))
    report = json.loads(run("rate", low, "--json"))
    assert json.loads(run("rate", high, "--high-wins", "--json")) == report
    assert "Added 12 games" in run("import_results", "hall", high, "--game", "whist")
    stored = {str(row.player): row.rating for row in club_ratings(club, whist)}
    assert stored == {row["name"]: row["rating"] for row in report["ratings"]}
    assert not club_ratings(club)

    assert "Added 0 games" in run("import_results", "hall", high, "--game", "Whist")
    assert "Added 12 games" in run("import_results", "hall", high)
    salad = records.ratings(club)
    spreadsheets.undone(club.imports.earliest("pk"))
    assert (records.ratings(club), records.ratings(club, whist)) == (salad, {})
    with pytest.raises(CommandError, match="It has: Whist"):
        run("import_results", "hall", high, "--game", "Bridge")


def test_a_preview_notes_scores_that_miss_the_sum(club):
    mahjong = build.other_game(club, "Mahjong", total=1100)
    job = spreadsheets.previewed(club, spreadsheets.LONG, game=mahjong.public_id)
    [note] = [note for note in spreadsheets.preview(job)["notes"] if "add up to 1100" in note]
    assert note.startswith("Line 5")
    gone = spreadsheets.previewed(club, spreadsheets.LONG, game="nosuchgame")
    assert not spreadsheets.preview(gone)["can_import"]


def test_a_fit_that_only_flatters_itself_is_not_advised():
    lucky = [league(seed, 120, 0.2) for seed in range(10)]
    gains = [fitting.try_system(Salad(), t).loss - fitting.fit("salad", t).loss for t in lucky]
    verdicts = [fitting.judge_fit(Salad(), "salad", tables) for tables in lucky]
    pairs = zip(gains, verdicts, strict=True)
    assert any(gain > fitting.SLIGHT_LOSS and later.loss > later.loss_now for gain, later in pairs)
    assert not any(verdict.fit_helps for verdict in verdicts)


def test_the_organiser_is_told_when_a_fit_would_serve_a_game_better(club, desk, client):
    catan, advice = build.other_game(club, "Catan"), "Fitted settings would forecast Catan better"
    spreadsheets.imported(club, as_file(league(2, 160, 1.5), -1), game=catan.public_id)
    catch_up(club)
    assert advice in shown(desk.get("/clubs/hall/ratings/"))
    assert advice not in shown(client.get("/clubs/hall/ratings/"))
    work_out_preview(request_preview(club, Salad(), catan, fit=True, by=None))
    page = shown(desk.get(f"/clubs/hall/ratings/system/?game={catan.public_id}"))
    assert "forecast your games better" in page
    assert "judged on the later half" in page
    apply_preview(club, previews_of(club, catan).get().public_id, by=None)
    catch_up(club)
    assert club.other_games.get().formula.scale > 1
    assert advice not in shown(desk.get("/clubs/hall/ratings/"))
