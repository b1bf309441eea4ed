"""Archives as bytes and as records, and a club as its pages would show it."""

import gzip
import io
import json
from dataclasses import astuple
from pathlib import Path

from games.common.queries import club_games, scores_of
from games.engine.records import to_record
from games.models import Rating, RatingChange
from games.online.queries.state import table_of
from games.online.queries.visibility import open_state
from games.ratings.services import catch_up
from games.scoring.queries.history import history_of
from games.scoring.queries.sheets import sheet_of
from tournaments.archive.format import container
from tournaments.archive.services.exporting import write_archive
from tournaments.archive.services.restoring import restore_archive
from tournaments.common.queries.rounds import from_json
from tournaments.seasons.queries.table import live_table, official_table
from tournaments.standings.queries import standings_of

# Made by `export` from `busy.busy_club`. It is never made again: later versions must read it.
FORMAT_1 = Path(__file__).with_name("format-1.jsonl.gz")


def exported(club):
    out = io.BytesIO()
    write_archive(club, out)
    return out.getvalue()


def restored(data, **options):
    return restore_archive(io.BytesIO(data), **options)


def records(data):
    lines = gzip.decompress(data).splitlines()[1:-1]
    return [next(iter(json.loads(line).items())) for line in lines]


def packed(lines):
    """With a true checksum, whatever they hold."""
    out = io.BytesIO()
    container.write(out, {}, lines)
    return out.getvalue()


def first(lines, kind, having=lambda record: True):
    return next(record for name, record in lines if name == kind and having(record))


def picture(club):
    """Read through the product's queries, and not through the archive's code."""
    catch_up(club)
    ratings = Rating.objects.filter(player__club=club)
    changes = RatingChange.objects.filter(player__club=club)
    shown = {
        "ratings": sorted(ratings.values_list("player__public_id", "rating", "games")),
        "changes": sorted(changes.values_list("player__public_id", "games", "rating", "score")),
        "games": {game.public_id: _game(game) for game in club_games(club)},
        "nights": {night.public_id: _night(night) for night in club.tournaments.all()},
        "seasons": {season.public_id: _season(season) for season in club.seasons.all()},
    }
    return json.loads(json.dumps(shown, default=str))


def _game(game):
    return {
        "facts": [str(game), game.status, game.number, game.played_on, game.version, game.rated],
        "scores": [(s.total, s.place, s.player and s.player.public_id) for s in scores_of(game)],
        "sheet": {n: (hand.as_written, hand.points) for n, hand in sheet_of(game).items()},
        "history": [astuple(line) for line in history_of(game)],
        "record": to_record(open_state(table_of(game))) if game.is_online else None,
    }


def _night(night):
    names = dict(night.entries.values_list("pk", "public_id"))
    plans = [round_.outlook for round_ in night.rounds.all()]
    plans += [night.advance_plan.rounds] if hasattr(night, "advance_plan") else []
    return {
        "standings": [
            (row.player.public_id, row.standing.rank, row.standing.against_par, row.tie)
            for row in standings_of(night)
        ],
        "plans": [
            [[names[key] for key in group] for group in (*seating.tables, seating.byes)]
            for plan in plans
            for seating in from_json(plan)
        ],
    }


def _season(season):
    return [
        [(row.player.public_id, row.line.rank, row.score, row.tie) for row in table.rows]
        for table in (official_table(season), live_table(season))
    ]
