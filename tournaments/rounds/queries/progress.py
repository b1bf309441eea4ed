"""Works out what the desk should do next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.common.queries import Score
from games.models import Game, Seat
from games.online.queries.state import away_seats
from games.scoring.queries.sheets import hands_recorded
from salad_league.clubs.jobs.queries import keeps_failing
from salad_league.clubs.models import Player
from tournaments.common.queries.entries import present
from tournaments.common.queries.rounds import rounds_of, seating_of, tables_playing, unseated_in
from tournaments.groups.seating import fields_of, mixes_divisions
from tournaments.models import Entry, Format, Place, Round, Table, Tournament
from tournaments.room.queries import Room
from tournaments.rounds.queries.cuts import next_cut
from tournaments.standings.queries import standings_of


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


SEATING_STEPS = (Step.SEAT, Step.RESEAT, Step.PUBLISH)


@dataclass(frozen=True)
class Progress:
    recorded: int
    hands: int
    at_hand: int | None  # the first that is not recorded


def progress_of(tables: Iterable[Table]) -> dict[int, Progress]:
    """Maps each table whose result does not count yet, by number, to how far it has got."""
    games = {t.number: t.game for t in tables if t.game and not t.game.is_settled}
    recorded, progress = hands_recorded(games.values()), {}
    for number, game in games.items():
        done, hands = recorded.get(game.pk, set()), len(game.rules.hands) if game.rules else 0
        at_hand = next((hand for hand in range(1, hands + 1) if hand not in done), None)
        progress[number] = Progress(len(done), hands, at_hand)
    return progress


def away_at(tables: Sequence[tuple[Table, list[Score]]]) -> dict[Table, list[Score]]:
    """Maps each online table with a turn clock to the people for whom a bot is playing."""
    away = away_seats(table.game for table, _scores in tables if table.game)
    return {
        table: [scores[seat] for seat in away[table.game.pk]]
        for table, scores in tables
        if table.game and table.game.pk in away
    }


def is_stale(round_: Round) -> bool:
    """Tells whether a draft seats the wrong people, or at a table or size since ruled out."""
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
    if tournament.divisions and mixes_divisions(tournament, seating_of(round_)):
        return True
    allowed = set(sizes.values()) <= set(tournament.table_sizes)
    return not allowed or table_of.keys() != set(present(tournament))


def next_step(tournament: Tournament) -> tuple[Step, Round | None]:
    """Says what the organiser does next, to which round. A draft comes before an open round."""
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
    """Tells whether another round could be seated while this one is in play."""
    rounds = list(rounds_of(tournament, drafts=True))
    if not rounds or rounds[-1].status != Round.Status.PUBLISHED or rounds[-1].is_cut:
        return False
    return len(rounds) < tournament.planned_rounds


def dropped_at_tables(tournament: Tournament) -> list[Place]:
    """Lists the seats, in games with no result yet, of players who have left or checked out."""
    places = Place.objects.filter(
        round__tournament=tournament, table__game__status=Game.Status.PLAYING
    ).exclude(entry__status=Entry.Status.CHECKED_IN)
    return list(places.select_related("entry__player", "round", "table").order_by("table", "pk"))


def latecomers(tournament: Tournament) -> list[Player]:
    """Lists those who are checked in and have no seat in the round that is being played."""
    latest = rounds_of(tournament, drafts=True).last()
    if latest is None or latest.status != Round.Status.PUBLISHED or latest.is_cut:
        return []
    stand_ins = Seat.objects.filter(game__in=latest.tables.values("game"), ranked=False)
    standing_in = set(stand_ins.values_list("player", flat=True))
    return [player for player in unseated_in(latest) if player.pk not in standing_in]


def tables_moved(round_: Round) -> int | None:
    """Counts the most tables by which a Swiss draft seats anyone away from their rank."""
    if (round_.format, round_.status) != (Format.SWISS, Round.Status.DRAFT) or round_.number == 1:
        return None
    order = {row.player.pk: rank for rank, row in enumerate(standings_of(round_.tournament))}
    seated = round_.places.exclude(table=None).order_by("entry__position")
    table_of = dict(seated.values_list("entry__player", "table__number"))
    index = {number: at for at, number in enumerate(sorted(set(table_of.values())))}
    player_of, moved = dict(seated.values_list("entry", "entry__player")), [0]
    for field in fields_of(round_.tournament, list(player_of)):
        by_rank = sorted(map(player_of.__getitem__, field), key=lambda p: order.get(p, len(order)))
        earned = zip(by_rank, sorted(map(table_of.__getitem__, by_rank)), strict=True)
        moved += [abs(index[table_of[player]] - index[own]) for player, own in earned]
    return max(moved)


def draw_keeps_failing(round_: Round | None) -> bool:
    return round_ is not None and round_.status == Round.Status.SEATING and keeps_failing(round_)
