"""Proposes who goes up and down, from a season's table."""

from dataclasses import dataclass
from itertools import pairwise

from salad_league.clubs.models import Player
from tournaments.groups.queries import Lineup, divisions_of, lineups_today
from tournaments.models import Season
from tournaments.ranking.promotion import exchange
from tournaments.seasons.queries.table import official_table


@dataclass(frozen=True)
class Move:
    player: Player
    rank: int | None  # in the division that they leave
    source: Lineup
    target: Lineup
    is_up: bool
    is_level: bool  # with someone who would stay, so that the organiser must choose
    is_made: bool  # today they are in the target, and not in the source


def moves_of(season: Season) -> list[Move]:
    """Lists the moves between each two divisions, from the top. A leaver takes no place."""
    if len(divisions := divisions_of(season)) < 2:
        return []
    table, today = official_table(season), lineups_today(season.club)
    players = {row.player.pk: row.player for row in table.rows if not row.player.anonymised_at}
    ranks = {
        each: {r.player.pk: r.line.rank for r in table.among(each).rows if r.player.pk in players}
        for each in divisions
    }

    def is_in(player: int, division: Lineup) -> bool:
        return division.public_id in today and player in today[division.public_id].players

    moves: dict[int, Move] = {}
    for upper, lower in pairwise(divisions):
        down, up = exchange(ranks[upper], ranks[lower], season.promoted)
        for source, target, going in ((upper, lower, down), (lower, upper, up)):
            for key, is_clear in going.items():
                is_made = is_in(key, target) and not is_in(key, source)
                facts = (target == upper, not is_clear, is_made)
                # Someone who is level for a place at both ends is offered the way up.
                moves.setdefault(
                    key, Move(players[key], ranks[source][key], source, target, *facts)
                )
    return list(moves.values())
