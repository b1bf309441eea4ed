"""Changes the hall's tables, and members' wishes."""

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Invalid
from salad_league.core.validation import assign, validate
from tournaments.common.services import lock_unfinished, save_new_version
from tournaments.models import RoomTable, Table, Tournament, Wish


@transaction.atomic
def set_table(
    tournament: Tournament, number: int, *, by: User | None, **changes: object
) -> RoomTable:
    """Changes a table's `name`, or whether it is `in_use`. A game being played there goes on."""
    rows = lock_unfinished(tournament).room_tables
    validate(blank := RoomTable(tournament=tournament, number=number))
    table = rows.filter(number=number).first() or blank
    if changed := assign(table, changes, ("name", "in_use")):
        table.save()
        rows.filter(name="", in_use=True).delete()
        Table.objects.filter(round__tournament=tournament, number=number).update(name=table.name)
        save_new_version(tournament)
        audit.record(tournament.club, by, "room.changed", tournament, table=number, fields=changed)
    return table


def copy_room(source: Tournament, target: Tournament) -> None:
    """Copies the room to a new tournament. Names carry over; a table out of use is back."""
    RoomTable.objects.bulk_create(
        RoomTable(tournament=target, number=table.number, name=table.name)
        for table in source.room_tables.exclude(name="")
    )


@transaction.atomic
def fix_table(player: Player, number: int, *, by: User | None) -> Wish:
    """Fixes a player to a table, in place of any that they had before."""
    lock(player.club)
    wish = player.wishes.filter(apart_from=None).first() or Wish(player=player)
    wish.table_number = number
    validate(wish)
    return _store(wish, by)


@transaction.atomic
def keep_apart(one: Player, other: Player, *, by: User | None) -> Wish:
    lock(one.club)
    if one == other or one.club_id != other.club_id:
        raise Invalid("bad_pair", _("Choose two different players."), field="apart_from")
    first, second = sorted([one, other], key=lambda player: player.pk)
    known = first.wishes.filter(apart_from=second).first()
    return known or _store(Wish(player=first, apart_from=second), by)


@transaction.atomic
def remove_wish(wish: Wish, *, by: User | None) -> None:
    audit.record(lock(wish.player.club), by, "wish.removed", wish)
    wish.delete()


def _store(wish: Wish, by: User | None) -> Wish:
    wish.save()
    audit.record(wish.player.club, by, "wish.noted", wish)  # not whose: that is private
    return wish
