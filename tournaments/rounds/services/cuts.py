"""Makes a top cut into knockout tables and a final."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.core.errors import Conflict, Invalid
from tournaments.common.queries.entries import entries_of
from tournaments.common.services import lock_unfinished
from tournaments.models import CardCut, Format, Round, Tournament
from tournaments.room.queries import Room
from tournaments.rounds.queries.cuts import cut_mix, last_knockout, next_cut
from tournaments.rounds.services.drafts import ask_for_seats
from tournaments.seating.sizes import MAX_TABLE_SIZE, MIN_TABLE_SIZE


@transaction.atomic
def request_cut(
    tournament: Tournament, *, size: int | None = None, advance: int | None = None, by: User | None
) -> Round:
    """Asks for a final or, with `advance`, for knockout tables from which that many go on.

    After a knockout round its tables say who plays, and `size` is not needed.
    """
    number, size = lock_between_rounds(tournament), size_of_cut(tournament, size)
    cut = next_cut(tournament, size)
    if cut.ties:
        names = ", ".join(map(str, entries_of(tournament).filter(pk__in=cut.ties[0])))
        message = _("%(names)s are level for the last place. They must cut the cards.")
        raise Conflict("tie_at_cut", message % {"names": names})
    if len(cut.through) < max(size, MIN_TABLE_SIZE):
        message = _("Only %(count)d who could play are here.") % {"count": len(cut.through)}
        raise Conflict("too_few_players", message)
    check_tables(tournament, len(cut.through), advance)
    _cards_for(tournament, number).exclude(entry__in=cut.by_cards).delete()
    tournament.rounds.filter(number=number).delete()
    round_ = Round(tournament=tournament, number=number, cut_size=len(cut.through), advance=advance)
    round_.format = Format.FINAL if advance is None else Format.KNOCKOUT
    return ask_for_seats(round_, by)


def lock_between_rounds(tournament: Tournament) -> int:
    """Locks the tournament, and numbers the round to come, which may have an old cut's draft."""
    rounds = lock_unfinished(tournament).rounds.defer("outlook")
    played = [round_ for round_ in rounds if round_.is_announced or not round_.is_cut]
    if not played:
        raise Conflict("no_standings", _("Play a round first: the cut goes by the standings."))
    for round_ in played:
        if round_.status != Round.Status.CLOSED:
            message = _("Round %(number)d is not closed yet.") % {"number": round_.number}
            raise Conflict("round_open", message)
    if played[-1].format == Format.FINAL:
        raise Conflict("no_rounds_left", _("The final has been played."))
    return len(played) + 1


def size_of_cut(tournament: Tournament, size: int | None) -> int:
    if last_knockout(tournament):
        return 0
    if (size := size or tournament.top_cut or 0) < MIN_TABLE_SIZE:
        message = _("Say how many make the cut: at least %(least)d.") % {"least": MIN_TABLE_SIZE}
        raise Invalid("bad_cut", message, field="size")
    return size


def _cards_for(tournament: Tournament, number: int) -> QuerySet[CardCut]:
    return CardCut.objects.filter(entry__tournament=tournament, round_number=number)


def check_tables(tournament: Tournament, players: int, advance: int | None) -> None:
    if advance is None and players > MAX_TABLE_SIZE:
        message = _("%(count)d are too many for one table. Play knockout tables first.")
        raise Invalid("bad_cut", message % {"count": players}, field="advance")
    mix = cut_mix(tournament, players, final=advance is None)
    if (most := Room(tournament).most_tables) is not None and len(mix) > most:
        raise Conflict("no_tables", _("The room has too few tables for this cut."))
    if advance is None:
        return
    if not 0 < advance < min(mix):
        message = _("From a table of %(size)d, between 1 and %(most)d can go on.")
        figures = {"size": min(mix), "most": min(mix) - 1}
        raise Invalid("bad_cut", message % figures, field="advance")
    if advance * len(mix) < MIN_TABLE_SIZE:
        message = _("Only %(count)d would go on, which is too few for a final.")
        raise Invalid("bad_cut", message % {"count": advance * len(mix)}, field="advance")
