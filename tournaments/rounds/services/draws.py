"""Gathers what each format needs and hands it to the seating engine. Nothing is written here."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

from games.ratings.queries import ratings_in
from tournaments.common.queries.entries import present
from tournaments.common.queries.rounds import from_json, history, totals_by_table
from tournaments.models import Format, Round, Tournament
from tournaments.room.queries import Section, lay_out, ways_to_seat
from tournaments.rounds.queries.advance import plan_of, still_holds
from tournaments.rounds.queries.cuts import cut_mix, next_cut
from tournaments.rounds.queries.season_memory import season_memory
from tournaments.seating import formats
from tournaments.seating.divisions import joined, part_of
from tournaments.seating.planner import plan
from tournaments.seating.schedule import Seating, added_repeats
from tournaments.seating.search.bounds import next_round_bound
from tournaments.standings.queries import standings_of


@dataclass(frozen=True)
class Draw:
    """Holds a round, and any that were planned with it."""

    # People can leave after a round is asked for. An empty draft is stale, and the desk says so.
    rounds: tuple[Seating, ...] = (Seating(()),)
    table_numbers: tuple[int, ...] = ()
    least_repeats: int = 0
    follows_plan: bool = False


def draw_round(round_: Round) -> Draw:
    tournament = round_.tournament
    players, mix = _field(round_)
    if not mix:
        return Draw()
    if round_.follows_plan and (printed := _as_planned(round_, players)):
        return printed
    seed = tournament.seed + round_.draw
    if round_.format == Format.MIXED or _has_nothing_to_go_by(round_):
        ahead = tournament.planned_rounds - round_.number + 1
        rounds = max(ahead, 1) if tournament.format == round_.format == Format.MIXED else 1
        return draw_mixed(tournament, players, mix, rounds, seed)
    played = history(tournament)
    sections = lay_out(tournament, players, mix, is_cut=round_.is_cut)
    return _joined(
        [_draw_in_order(round_, own, _options(tournament, own, played, seed)) for own in sections]
    )


def draw_mixed(
    tournament: Tournament, players: list[int], mix: tuple[int, ...], rounds: int, seed: int
) -> Draw:
    played, (met_before, odd_before) = history(tournament), season_memory(tournament)
    previous = tournament.rounds.filter(number=len(played)).first()
    outlook = from_json(previous.outlook if previous else [])
    sections, draws = lay_out(tournament, players, mix), []
    for section in sections:
        options, own = _options(tournament, section, played, seed), section.entries
        start = [part_of(each, own) for each in outlook] if len(sections) > 1 else outlook
        found = plan(
            own, rounds, start=start, met_before=met_before, odd_before=odd_before, **options
        )
        if found.repeats <= found.lower_bound:
            # Fewer in this round would mean more in a later one.
            least = added_repeats(found.rounds[0].tables, played)
        else:
            least = next_round_bound(own, section.mix, options["history"])
        draws.append(Draw(found.rounds, tuple(section.numbers), least))
    return _joined(draws)


def _draw_in_order(round_: Round, section: Section, options: dict[str, Any]) -> Draw:
    """Seats one round from an order of merit."""
    tournament, players = round_.tournament, section.entries
    match round_.format:
        case Format.SWISS:
            ranking = _by_standing(tournament, players)
            seating = formats.swiss(ranking, reach=tournament.swiss_reach, **options)
        case Format.PROGRESSIVE:
            seating = formats.progressive(_finishes(round_, players), players, **options)
        case Format.SNAKE:
            seating = formats.snake(_by_rating(tournament, players), **options)
        case _:
            # Earlier meetings have no say in a cut: the seeds have earned their tables.
            afresh: dict[str, Any] = options | {"history": [], "sizes": sorted({*section.mix})}
            seating = formats.snake(players, **afresh)
    least = next_round_bound(players, section.mix, options["history"])
    return Draw((seating,), tuple(section.numbers), least)


def _joined(draws: list[Draw]) -> Draw:
    """Makes one draw of each division's."""
    if not draws:
        return Draw()
    numbers = [draw.table_numbers for draw in draws]
    rounds = (
        joined(parts, numbers) for parts in zip(*(draw.rounds for draw in draws), strict=True)
    )
    least = sum(draw.least_repeats for draw in draws)
    return Draw(tuple(rounds), tuple(sorted(chain(*numbers))), least)


def _field(round_: Round) -> tuple[list[int], tuple[int, ...]]:
    """Returns whom to seat, and the size of each table."""
    tournament = round_.tournament
    if round_.is_cut:
        cut = next_cut(tournament, round_.cut_size or 0)
        if cut.ties or len(cut.through) != round_.cut_size:
            return [], ()
        final = round_.format == Format.FINAL
        return list(cut.through), cut_mix(tournament, len(cut.through), final=final)
    players = present(tournament)
    mixes = ways_to_seat(tournament, players)
    chosen = tuple(round_.mix)
    return players, chosen if chosen in mixes else next(iter(mixes), ())


def _options(
    tournament: Tournament, section: Section, played: list[Seating], seed: int
) -> dict[str, Any]:
    if tournament.divisions:
        played = [part_of(seating, section.entries) for seating in played]
    return {
        "sizes": tournament.table_sizes,
        "history": played,
        "wishes": section.wishes,
        "mix": section.mix,
        "seed": seed,
    }


def _as_planned(round_: Round, players: list[int]) -> Draw | None:
    tournament = round_.tournament
    printed = plan_of(tournament)
    if printed is None or not still_holds(printed, round_.number, players):
        return None
    rounds = from_json(printed.rounds)[round_.number - printed.first_round :]
    tables = rounds[0].tables
    least = next_round_bound(players, tuple(map(len, tables)), history(tournament))
    return Draw(tuple(rounds), tuple(printed.table_numbers), least, follows_plan=True)


def _has_nothing_to_go_by(round_: Round) -> bool:
    return round_.number == 1 and round_.format in (Format.SWISS, Format.PROGRESSIVE)


def _by_standing(tournament: Tournament, players: list[int]) -> list[int]:
    """Sorts players by standing. Whoever has no rank yet comes last."""
    entry_of = dict(tournament.entries.values_list("player", "pk"))
    order = {entry_of[row.player.pk]: n for n, row in enumerate(standings_of(tournament))}
    return sorted(players, key=lambda entry: order.get(entry, len(order)))


def _by_rating(tournament: Tournament, players: list[int]) -> list[int]:
    """Sorts players by their rating in the night's game. Whoever has no rating yet comes last."""
    rated = ratings_in(tournament.club, tournament.other_game)
    entered = rated.filter(player__entries__tournament=tournament)
    ratings = dict(entered.values_list("player__entries", "rating"))
    return sorted(players, key=lambda entry: -(ratings.get(entry) or 0))


def _finishes(round_: Round, players: list[int]) -> list[list[int]]:
    """Lists the last round's tables from winner to loser. Level players stay in seat order."""
    previous = round_.tournament.rounds.get(number=round_.number - 1)
    tables = totals_by_table(previous)
    if round_.tournament.divisions:
        tables = [totals for totals in tables if totals.keys() & players]
    return [sorted(totals, key=totals.__getitem__) for totals in tables]
