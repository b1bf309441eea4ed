"""Builds nights with a tie at the cut, and with all that a room can have."""

from games.scoring.services import log, scores
from tests.support import build
from tournaments.common.queries.rounds import tables_of
from tournaments.room import services as room
from tournaments.rounds.services import advance, card_cuts, rounds


def level_night(club, present, **settings):
    """Its one round gave each table of four the same totals, so every rank is shared."""
    night = build.tournament(club, present, planned_rounds=1, **settings)
    round_ = build.published(night)
    for table in tables_of(round_):
        scores.record_totals(table.game, build.totals(), log.Edit(by=None))
    rounds.close_round(round_, by=None)
    return night


def fill_room(club):
    """A cut of the cards, a named table, a plan, and a wish of each kind."""
    card_cuts.cut_the_cards(level_night(club, 8), size=3, by=None)
    night = build.tournament(club, 4)
    one, other = (entry.player for entry in night.entries.all()[:2])
    room.set_table(night, 1, by=None, name="Window")
    room.fix_table(one, 1, by=None)
    room.keep_apart(one, other, by=None)
    advance.request_plan(night, by=None)
