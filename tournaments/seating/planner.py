"""Plan all the remaining rounds at once: seating them one by one runs small fields into corners."""

from collections.abc import Mapping, Sequence
from random import Random

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from tournaments.seating.bounds import best_possible
from tournaments.seating.leanings import leanings_of
from tournaments.seating.openings import Openings
from tournaments.seating.order import cleanest_first, repeats_by_round
from tournaments.seating.relabel import relabel
from tournaments.seating.schedule import Plan, Seating, check_distinct, repeats
from tournaments.seating.search import even_out, freshen, separate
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

    openings = Openings(past, history, mix, rounds, rng)
    start = list(start[:rounds])
    fits = openings.fits(start)
    planned = _separated(openings, start, fits, floor)
    planned = even_out(past, planned, floor, rng)
    if past.after(planned).season:
        if not history:
            planned = min(planned, relabel(past, planned, rng), key=past.score_after)
        planned = freshen(past, planned, rng)
    planned = cleanest_first(planned, history)
    planned = share_seats(planned, history, rng)
    if fits and len(start) == rounds:
        # A tie goes to the earlier plan, which may already be printed.
        planned = min(start, planned, key=lambda rival: _merit(rival, past, history))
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


def _separated(
    openings: Openings, start: Sequence[Seating], fits: bool, floor: Score
) -> list[Seating]:
    """The fewest broken wishes and repeats that the search reaches from its openings."""
    past, rng = openings.past, openings.rng

    def at_floor(rounds: Sequence[Seating]) -> bool:
        return past.score_after(rounds)[:2] <= floor[:2]

    plain = openings.drawn(start if fits else ())
    if at_floor(plain):
        return plain
    shaped = list(openings.designed())
    if not fits:
        shaped.append(openings.refitted([seating.tables for seating in start]))
    if not shaped:
        return separate(past, plain, floor, rng)
    best = min(shaped, key=past.score_after)
    if past.score_after(best)[:-1] <= floor[:-1]:
        return best
    # Search goes first: a design tends to keep the same few players at its odd tables.
    plain = separate(past, plain, floor, rng, rivals=2)
    if at_floor(plain):
        return plain
    return min(plain, separate(past, best, floor, rng, rivals=2), key=past.score_after)


def _merit(
    rounds: Sequence[Seating], past: Tally, history: Sequence[Seating]
) -> tuple[tuple[int, ...], int, list[int]]:
    """The aims of the night in order of priority. Lower is better."""
    return (
        past.score_after(rounds)[:-1],
        seat_repeats([*history, *rounds]),
        repeats_by_round(rounds, history),
    )
