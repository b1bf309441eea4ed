"""Requests, redraws, adjusts and discards a round before it is published."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.jobs.dispatch import enqueue
from tournaments.common.queries.entries import present
from tournaments.common.queries.rounds import repeats_in, tables_playing
from tournaments.common.services import lock_draft, lock_unannounced, lock_unfinished, log_round
from tournaments.groups.seating import fields_of, obstacles, require_none
from tournaments.models import Format, Place, Round, Tournament
from tournaments.room.queries import Room, ways_to_seat
from tournaments.rounds.queries.progress import is_stale
from tournaments.seating.sizes import table_sizes

DRAWN_FORMATS = (Format.MIXED, Format.SWISS, Format.SNAKE, Format.PROGRESSIVE)


@transaction.atomic
def request_round(
    tournament: Tournament,
    *,
    by: User | None,
    overlap: bool = False,
    format: str | None = None,
    mix: Sequence[int] = (),
) -> Round:
    """Asks for the next round's seats. With `overlap`, earlier ones may still be in play."""
    rounds = list(lock_unfinished(tournament).rounds.defer("outlook"))
    for earlier in rounds:
        if earlier.status != Round.Status.CLOSED and not (overlap and earlier.is_announced):
            message = _("Round %(number)d is not closed yet.") % {"number": earlier.number}
            raise Conflict("round_open", message)
    check_not_cut(rounds)
    if len(rounds) >= tournament.planned_rounds:
        raise Conflict("no_rounds_left", _("Every round is seated. Add one in the settings."))
    round_ = Round(tournament=tournament, number=len(rounds) + 1)
    _choose(round_, format or tournament.format, mix)
    return ask_for_seats(round_, by)


@transaction.atomic
def reseat_round(
    round_: Round, *, by: User | None, format: str | None = None, mix: Sequence[int] = ()
) -> Round:
    """Draws a draft again for those checked in now. Its format and mix stay, unless given."""
    if lock_unannounced(round_).is_cut:
        raise Conflict("is_cut", _("A cut is seated by rank. To seat it again, make it again."))
    stale, format = is_stale(round_), format or round_.format
    fits = tuple(round_.mix) in ways_to_seat(round_.tournament, present(round_.tournament))
    _choose(round_, format, mix or (round_.mix if fits else ()))
    # Whoever redraws a sound draft wants other seats, and not the printed ones again.
    round_.follows_plan &= stale
    round_.places.all().delete()
    round_.tables.all().delete()
    return ask_for_seats(round_, by)


@transaction.atomic
def swap_in_draft(
    round_: Round, one: Player, other: Player, *, by: User | None, draw: int | None = None
) -> Round:
    """Swaps two players, of whom one may have the bye. `draw` names the draft that was seen."""
    lock_draft(round_, draw)
    places = list(round_.places.filter(entry__player__in=[one, other]))
    if len(places) != 2:
        raise Invalid("not_seated", _("Choose two different players from this draft."))
    pair, fields = (
        {p.entry_id for p in places},
        fields_of(round_.tournament, present(round_.tournament)),
    )
    if not round_.is_cut and sum(not pair.isdisjoint(field) for field in fields) > 1:
        raise Conflict("other_division", _("Those two play in different divisions."))
    round_.places.filter(pk__in=[place.pk for place in places]).delete()
    places[0].entry_id, places[1].entry_id = places[1].entry_id, places[0].entry_id
    Place.objects.bulk_create(places)
    round_.draw, round_.repeats = round_.tournament.version, repeats_in(round_)
    round_.follows_plan = False
    round_.save(update_fields=["draw", "repeats", "follows_plan"])
    log_round(round_, by, "round.swapped", players=[one.public_id, other.public_id])
    return round_


@transaction.atomic
def discard_round(round_: Round, *, by: User | None) -> None:
    lock_unannounced(round_)
    log_round(round_, by, "round.discarded")
    round_.delete()


def ask_for_seats(round_: Round, by: User | None) -> Round:
    """Queues the seating. The caller holds the tournament's lock, and has checked the round."""
    round_.status, round_.draw, round_.repeats = Round.Status.SEATING, round_.tournament.version, 0
    round_.save()
    log_round(round_, by, "round.requested", format=round_.format)
    enqueue("tournaments.tasks.seat_round", round_.pk)
    return round_


def check_not_cut(rounds: Sequence[Round]) -> None:
    if rounds and rounds[-1].is_cut:
        raise Conflict("cut_made", _("The cut has been made, so no round for everyone can follow."))


def _choose(round_: Round, format: str, mix: Sequence[int]) -> None:
    tournament = round_.tournament
    if format not in DRAWN_FORMATS:
        message = _("Type this round in, or choose one of: %(formats)s.")
        raise Invalid("bad_format", message % {"formats": ", ".join(DRAWN_FORMATS)}, field="format")
    previous = tournament.rounds.filter(number=round_.number - 1).first()
    if format == Format.PROGRESSIVE and previous and tables_playing(previous):
        raise Conflict("results_missing", _("A progressive round needs every table's result."))
    round_.format, round_.mix = format, list(_check_mix(tournament, mix))
    round_.follows_plan = format == Format.MIXED and not mix


def _check_mix(tournament: Tournament, mix: Sequence[int]) -> Sequence[int]:
    players = len(entries := present(tournament))
    require_none(obstacles(tournament, entries))
    try:
        table_sizes(players, tournament.table_sizes)
    except Invalid as refusal:
        raise Conflict(refusal.code, f"{refusal.message} {_('Check more players in.')}") from None
    if not (mixes := ways_to_seat(tournament, entries)):
        if Room(tournament).most_tables:
            raise Conflict("no_tables", _("The room needs a table for each division."))
        raise Conflict("no_tables", _("Every table in the room is out of use."))
    if not mix:
        return ()
    for offered in mixes:
        if sorted(offered) == sorted(mix):
            return offered
    message = _("Those tables are not one of the ways to seat the %(players)d who are here.")
    raise Conflict("bad_mix", message % {"players": players}, field="mix")
