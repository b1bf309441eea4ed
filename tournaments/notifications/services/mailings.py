"""Writes a large mailing's letters in steps, so that it holds up no other club."""

from collections.abc import Callable, Iterable

from salad_league.clubs.mail.queries import address_digest
from salad_league.core.db.locking import lock
from salad_league.core.db.steps import step
from tournaments.models import Mailing
from tournaments.notifications.queries import Reader

PLAYERS_A_STEP = 200

Writer = Callable[[Mailing, list[int]], object]  # queues the letters to the players with these keys


def count_letters(readers: Iterable[Reader]) -> int:
    return len({address_digest(address) for reader in readers for address in reader.addresses})


def start(mailing: Mailing, readers: Iterable[Reader], write: Writer) -> None:
    """Writes the first step's letters in the caller's transaction. The sweep writes any more."""
    mailing.players = [reader.player.pk for reader in readers if reader.addresses]
    if _write_some(mailing, write):
        mailing.save()


def take_turn(mailing: Mailing, write: Writer) -> bool:
    """Writes the next step's letters. Returns True if more are left."""
    with step():
        lock(mailing.club)  # so that nobody is anonymised while their letter is being written
        held = Mailing.objects.select_for_update().filter(pk=mailing.pk).first()
        if held is None:
            return False
        if _write_some(held, write):
            held.save()
            return True
        held.delete()
        return False


def _write_some(mailing: Mailing, write: Writer) -> bool:
    write(mailing, mailing.players[:PLAYERS_A_STEP])
    mailing.players = mailing.players[PLAYERS_A_STEP:]
    return bool(mailing.players)
