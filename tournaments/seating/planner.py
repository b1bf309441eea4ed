"""Plans all remaining rounds at once, since seating them singly runs small fields into corners."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from tournaments.seating.schedule import Plan, Seating, check_distinct, repeats
from tournaments.seating.search.bounds import best_possible, with_fixed_groups
from tournaments.seating.search.openings import Openings
from tournaments.seating.search.order import cleanest_first, repeats_by_round
from tournaments.seating.search.preferences import preferences_of
from tournaments.seating.search.relabel import relabel
from tournaments.seating.search.tabu import even_out, freshen, separate
from tournaments.seating.search.tally import Score, Tally
from tournaments.seating.seats import seat_repeats, share_seats
from tournaments.seating.sizes import DEFAULT_SIZES, chosen_mix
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
    """Seats `players` for `rounds` more rounds. The same arguments give the same plan.

    `history` may hold players who have left and lack those who came late. `start` is the
    unplayed rest of an earlier plan: while it still fits, only a better plan replaces it.
    """
    _check(players, rounds)
    players = sorted(players)
    mix = chosen_mix(len(players), sizes, mix, most_tables)
    wishes = wishes.within(players, len(mix))
    # As text, since `Random` ignores the sign of a number.
    rng = Random(str(seed))
    preferences = preferences_of(players, max(mix), wishes, met_before or {}, odd_before or {})
    past = Tally(players, sizes[0], history, preferences)
    free_floor = best_possible(past, history, mix, rounds)
    floor = with_fixed_groups(free_floor, past, mix, rounds)

    openings = Openings(past, history, mix, rounds, rng, wishes.teams)
    start = list(start[:rounds])
    fits = openings.fits(start)
    planned = _separated(openings, start if fits else (), floor)
    planned = even_out(past, planned, floor, rng)
    if not fits:
        planned = _salvaged(replace(openings, rng=Random(str(seed))), start, planned, floor)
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

    if wishes and past.score_after(planned).broken:
        floor = free_floor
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


def _separated(openings: Openings, start: Sequence[Seating], floor: Score) -> list[Seating]:
    """Finds the fewest broken wishes and repeats that the search reaches from its openings."""
    past, rng = openings.past, openings.rng

    def at_floor(rounds: Sequence[Seating]) -> bool:
        return past.score_after(rounds)[:2] <= floor[:2]

    def promise(rounds: Sequence[Seating]) -> tuple[int, Score]:
        # One swap repairs a broken wish, at worst for a repeat with everyone at two tables.
        score = past.score_after(rounds)
        return score.repeats + 2 * max(openings.mix) * score.broken, score

    plain = openings.drawn(start)
    if at_floor(plain):
        return plain
    shaped = list(openings.designed())
    if not shaped:
        return separate(past, plain, floor, rng)
    best = min(shaped, key=promise)
    if past.score_after(best)[:-1] <= floor[:-1]:
        return best
    # Search goes first: a design tends to keep the same few players at its odd tables.
    plain = separate(past, plain, floor, rng, rivals=2)
    if at_floor(plain):
        return plain
    return min(plain, separate(past, best, floor, rng, rivals=2), key=past.score_after)


def _salvaged(
    openings: Openings, start: Sequence[Seating], afresh: list[Seating], floor: Score
) -> list[Seating]:
    """Refits a design, which after a small change of roster beats any search begun afresh."""
    past = openings.past
    to_beat = past.score_after(afresh)[:2]
    if to_beat <= floor[:2]:
        return afresh
    refitted = openings.refitted([seating.tables for seating in start])
    refitted = separate(past, refitted, floor, openings.rng, rivals=3)
    if past.score_after(refitted)[:2] < to_beat:
        return even_out(past, refitted, floor, openings.rng)
    return afresh


def _merit(
    rounds: Sequence[Seating], past: Tally, history: Sequence[Seating]
) -> tuple[tuple[int, ...], int, list[int]]:
    """Scores the aims of the night in order of priority. Lower is better."""
    return (
        past.score_after(rounds)[:-1],
        seat_repeats([*history, *rounds]),
        repeats_by_round(rounds, history),
    )
