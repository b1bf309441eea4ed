"""Finds the best that anyone has done, over one night or over all of a club's games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tournaments.ranking.seasons import Night


class Played(NamedTuple):
    """Holds a confirmed game."""

    game: int
    totals: Sequence[int]
    players: Mapping[int, int]  # by seat; a stand-in is left out


class Holder(NamedTuple):
    player: int
    game: int | None = None


@dataclass
class Record:
    figure: Fraction
    holders: list[Holder]  # all who are level, the earliest first
    table_size: int | None = None


def game_records(games: Iterable[Played]) -> dict[str, list[Record]]:
    """Finds the records among `games`, given in the order played. A shared first is a win."""
    lowest: dict[int, Record] = {}
    # By table size, so that the search stays in whole numbers.
    margins: dict[int, Record] = {}
    played: Counter[int] = Counter()
    won: Counter[int] = Counter()
    run: dict[int, int] = defaultdict(int)
    longest: dict[int, int] = defaultdict(int)
    for game, totals, players in games:
        size, best = len(totals), min(totals)
        for seat, player in players.items():
            played[player] += 1
            if totals[seat] > best:
                run[player] = 0
                continue
            won[player] += 1
            run[player] += 1
            longest[player] = max(longest[player], run[player])
            _offer(lowest, size, best, Holder(player, game))
            _offer(margins, size, best * size - sum(totals), Holder(player, game))
    return {
        "best_game": _best_margin(margins),
        "lowest_total": [lowest[size] for size in sorted(lowest)],
        "most_wins": _most(won),
        "winning_run": _most({player: wins for player, wins in longest.items() if wins > 1}),
        "most_games": _most(played),
    }


def night_records(nights: Sequence[Night]) -> dict[str, list[Record]]:
    ranks = [(player, finish.rank) for night in nights for player, finish in night.items()]
    return {
        "nights_won": _most(Counter(player for player, rank in ranks if rank == 1)),
        "most_nights": _most(Counter(player for player, _rank in ranks)),
    }


def _offer(records: dict[int, Record], size: int, figure: int, holder: Holder) -> None:
    record = records.get(size)
    if record is None or figure < record.figure:
        records[size] = Record(Fraction(figure), [holder], size)
    elif figure == record.figure:
        record.holders.append(holder)


def _best_margin(margins: Mapping[int, Record]) -> list[Record]:
    against_par = {size: record.figure / size for size, record in margins.items()}
    if not against_par:
        return []
    best = min(against_par.values())
    level = [margins[size] for size, figure in against_par.items() if figure == best]
    return [Record(best, [holder for record in level for holder in record.holders])]


def _most(counts: Mapping[int, int]) -> list[Record]:
    if not counts:
        return []
    most = max(counts.values())
    return [Record(Fraction(most), [Holder(key) for key, count in counts.items() if count == most])]
