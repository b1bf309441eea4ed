"""Scenes that a worker moves along: online games and imports."""

from games.engine.play import legal_cards
from games.online.services.reviews import ask_for_review
from salad_league.clubs.services.links import issue_link
from tests.games.online import tables
from tests.support import build
from tests.support.sweeps import sweep_once
from tournaments.rounds.services.online import play_online
from tournaments.spreadsheets.services.imports import confirm_import, start_import

ROSTER = "Name\nOlive Romaine\nYarrow Lentil\n"
RESULTS = "game,date,player,score\n" + "".join(
    f"1,03/04/2020,{name},{score}\n" for name, score in zip("ABCD", build.totals(), strict=True)
)


def online_scenes(club, own):
    """`own` is the caller's player, who is left waiting to play, and has finished a game."""
    live, over = (tables.start(club, [own, *[tables.BOT] * 3]) for _ in range(2))
    ask_for_review(tables.play_out(over), 0)
    nights = [build.tournament(club, 4) for _ in range(2)]
    for night in nights:
        for entry in night.entries.all():
            issue_link(entry.player, by=None)
        round_ = build.published(night)
    play_online(round_, by=None)
    return [
        {"game": [live.public_id], "card": list(legal_cards(tables.state(live), 0))},
        {"game": [over.public_id], "code": [over.code]},
        *({"tournament": [night.public_id], "round": [1], "tables": [[1]]} for night in nights),
    ]


def import_scenes(club):
    sheets = [("players", ROSTER), ("players", ROSTER), ("results", RESULTS)]
    jobs = [start_import(club, kind, text.encode(), by=None) for kind, text in sheets]
    sweep_once()
    jobs[0].refresh_from_db()
    confirm_import(jobs[0], by=None)
    return [{"job": [job.public_id], "text": [ROSTER, RESULTS]} for job in jobs]
