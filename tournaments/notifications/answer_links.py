"""Makes and reads the link in a letter with which a regular or a spare answers for one night.

The link is signed and not stored. It does nothing once play begins or its player leaves the list.
"""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from salad_league.clubs.models import Player
from salad_league.clubs.queries import merged_into
from salad_league.core.addresses import absolute_url
from tournaments.models import Tournament


def answer_url(night: Tournament, player: Player) -> str:
    return absolute_url(reverse("answer", args=[_secret(night.public_id, player.public_id)]))


def read_secret(secret: str) -> tuple[Tournament, Player] | None:
    night_id, _dash, rest = secret.partition("-")
    player_id = rest.partition("-")[0]
    if not constant_time_compare(secret, _secret(night_id, player_id)):
        return None
    if night := Tournament.objects.filter(public_id=night_id).select_related("club").first():
        club = night.club
        if player := club.players.filter(public_id=player_id).first() or merged_into(
            club, player_id
        ):
            return night, player
    return None


def _secret(night: str, player: str) -> str:
    signature = salted_hmac("night-answer", f"{night}-{player}", algorithm="sha256").hexdigest()
    return f"{night}-{player}-{signature[:32]}"
