"""Plan all the remaining rounds at once: seating them one by one runs small fields into corners."""

from collections.abc import Mapping, Sequence
from random import Random

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from tournaments.seating.bounds import best_possible
from tournaments.seating.byes import byes_in_turn, next_byes
from tournaments.seating.draw import draw_round
from tournaments.seating.leanings import leanings_of
from tournaments.seating.order import cleanest_first, repeats_by_round
from tournaments.seating.schedule import Plan, Seating, check_distinct, repeats
from tournaments.seating.search import improve
from tournaments.seating.seats import seat_repeats, share_seats
from tournaments.seating.sizes import DEFAULT_SIZES, chosen_mix
from tournaments.seating.tally import Score, Tally
from tournaments.seating.wishes import NO_WISHES, Wishes, number_tables

MAX_PLAYERS = 2000
MAX_ROUNDS = 50


def plan(
    players: Sequence[int],
    rounds: int,
    *,
    sizes: Sequence[int] = DEFAULT_SIZES,
    history: Sequence[Seating] = (),
    start: Sequence[Seating] = (),
    seed: int = 0,
    wishes: Wishes = NO_WISHES,
    mix: Sequence[int] | None = None,
    most_tables: int | None = None,
    met_before: Mapping[frozenset[int], int] | None = None,
    odd_before: Mapping[int, int] | None = None,
) -> Plan:
    """Seat `players` for `rounds` more rounds. The same arguments give the same plan.

    `history` may hold players who have left and lack those who came late. `start` is the
    unplayed rest of an earlier plan: while it still fits, only a better plan replaces it.
    """
    _check(players, rounds)
    players = sorted(players)
    mix = chosen_mix(len(players), sizes, mix, most_tables)
    wishes = wishes.within(players, len(mix))
    rng = Random(seed)
    leanings = leanings_of(players, max(mix), wishes, met_before or {}, odd_before or {})
    past = Tally(players, sizes[0], history, leanings)
    floor = best_possible(past, history, mix, rounds)

    kept = list(start[:rounds]) if _fits(start[:rounds], players, mix, history) else []
    planned = [*kept, *_draw(past.after(kept), [*history, *kept], mix, rounds - len(kept), rng)]
    planned = improve(past, planned, floor, rng)
    planned = cleanest_first(planned, history)
    planned = share_seats(planned, history, rng)
    if len(kept) == rounds:
        # A tie goes to the earlier plan, which may already be printed.
        planned = min(kept, planned, key=lambda rival: _merit(rival, past, history))
    planned = [Seating(number_tables(s.tables, wishes.fixed), s.byes) for s in planned]

    # The tally knows only those present, so the repeats of leavers are missing from the floor.
    of_leavers = repeats(history) - past.score().repeats
    return Plan(tuple(planned), repeats([*history, *planned]), floor.repeats + of_leavers)


def _check(players: Sequence[int], rounds: int) -> None:
    if not 1 <= rounds <= MAX_ROUNDS:
        message = _("A plan covers 1 to %(most)d rounds.") % {"most": MAX_ROUNDS}
        raise Invalid("bad_rounds", message, field="rounds")
    if len(players) > MAX_PLAYERS:
        message = _("At most %(most)d players can be seated.") % {"most": MAX_PLAYERS}
        raise Invalid("too_many_players", message)
    check_distinct(players)


def _fits(
    start: Sequence[Seating], players: list[int], mix: Sequence[int], history: Sequence[Seating]
) -> bool:
    return all(
        sorted([*seating.seated(), *seating.byes]) == players
        and sorted(map(len, seating.tables)) == sorted(mix)
        for seating in start
    ) and byes_in_turn(start, history)


def _draw(
    tally: Tally, earlier: Sequence[Seating], mix: Sequence[int], rounds: int, rng: Random
) -> list[Seating]:
    drawn: list[Seating] = []
    for _round in range(rounds):
        byes = next_byes(tally.players, len(tally.players) - sum(mix), [*earlier, *drawn], rng)
        drawn.append(draw_round(tally, mix, byes, rng))
        tally.add(drawn[-1])
    return drawn


def _merit(
    rounds: Sequence[Seating], past: Tally, history: Sequence[Seating]
) -> tuple[Score, int, list[int]]:
    """Every aim in order of priority. Lower is better."""
    return (
        past.after(rounds).score(),
        seat_repeats([*history, *rounds]),
        repeats_by_round(rounds, history),
    )
