"""What the desk should do next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.queries.games import Score
from games.queries.online import away_seats
from games.queries.sheets import hands_recorded
from tournaments.models import Format, Round, Table, Tournament
from tournaments.queries.cuts import next_cut
from tournaments.queries.entries import present
from tournaments.queries.room import Room
from tournaments.queries.rounds import rounds_of, tables_playing


class Step(StrEnum):
    SEAT = "seat"
    CUT = "cut"
    WAIT = "wait"
    RESEAT = "reseat"
    PUBLISH = "publish"
    SCORE = "score"
    CLOSE = "close"
    FINISH = "finish"
    DONE = "done"


@dataclass(frozen=True)
class Progress:
    recorded: int
    hands: int
    at_hand: int | None  # the first that is not recorded


def progress_of(tables: Iterable[Table]) -> dict[int, Progress]:
    """By table number, for those whose result does not count yet."""
    games = {t.number: t.game for t in tables if t.game and not t.game.is_settled}
    recorded, progress = hands_recorded(games.values()), {}
    for number, game in games.items():
        done, hands = recorded.get(game.pk, set()), len(game.rules.hands) if game.rules else 0
        at_hand = next((hand for hand in range(1, hands + 1) if hand not in done), None)
        progress[number] = Progress(len(done), hands, at_hand)
    return progress


def away_at(tables: Sequence[tuple[Table, list[Score]]]) -> dict[Table, list[Score]]:
    """For each table that is playing online against a turn clock: whom a bot is playing for."""
    away = away_seats(table.game for table, _scores in tables if table.game)
    return {
        table: [scores[seat] for seat in away[table.game.pk]]
        for table, scores in tables
        if table.game and table.game.pk in away
    }


def is_stale(round_: Round) -> bool:
    """Whether a draft seats the wrong people now, or at a table or a size since ruled out."""
    if round_.status != Round.Status.DRAFT:
        return False
    tournament = round_.tournament
    table_of = dict(round_.places.values_list("entry", "table__number"))
    sizes = Counter(filter(None, table_of.values()))
    if not sizes or not all(map(Room(tournament).has, sizes)):
        return True
    if round_.is_cut:
        cut = next_cut(tournament, round_.cut_size or 0)
        return bool(cut.ties) or table_of.keys() != set(cut.through)
    allowed = set(sizes.values()) <= set(tournament.table_sizes)
    return not allowed or table_of.keys() != set(present(tournament))


def next_step(tournament: Tournament) -> tuple[Step, Round | None]:
    """What the organiser does next, and to which round. A draft comes before an open round."""
    if tournament.is_over:
        return Step.DONE, None
    rounds = list(rounds_of(tournament, drafts=True))
    if rounds and not (last := rounds[-1]).is_announced:
        if last.status == Round.Status.SEATING:
            return Step.WAIT, last
        return Step.RESEAT if is_stale(last) else Step.PUBLISH, last
    for round_ in rounds:
        if round_.status == Round.Status.PUBLISHED:
            return Step.SCORE if tables_playing(round_) else Step.CLOSE, round_
    if rounds and rounds[-1].is_cut:
        return Step.FINISH if rounds[-1].format == Format.FINAL else Step.CUT, None
    if len(rounds) < tournament.planned_rounds:
        return Step.SEAT, None
    return Step.CUT if tournament.top_cut else Step.FINISH, None


def may_overlap(tournament: Tournament) -> bool:
    """Whether another round could be seated while this one is in play."""
    rounds = list(rounds_of(tournament, drafts=True))
    if not rounds or rounds[-1].status != Round.Status.PUBLISHED or rounds[-1].is_cut:
        return False
    return len(rounds) < tournament.planned_rounds
