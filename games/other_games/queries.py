from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.models import Game, OtherGame, Result
from salad_league.clubs.models import Club
from salad_league.core.text import name_key


class Suggestion(NamedTuple):
    name: str
    high_wins: bool
    total: int | None = None


def other_games_of(club: Club) -> list[OtherGame]:
    """Lists the club's other games by name, and the retired ones last."""
    return sorted(club.other_games.all(), key=lambda game: (game.retired, name_key(game.name)))


def games_on_offer(club: Club, current: OtherGame | None = None) -> list[OtherGame]:
    """Lists the games that can be chosen. A retired one stays with what already plays it."""
    return [game for game in other_games_of(club) if not game.retired or game == current]


def games_with_results(club: Club) -> list[OtherGame | None]:
    """Lists the games that have a confirmed result, with Canadian Salad first, as None."""
    if not (others := other_games_of(club)):
        return [None]
    confirmed = club.games.filter(status=Game.Status.CONFIRMED).order_by()
    played = set(confirmed.values_list("other_game", flat=True).distinct())
    return [game for game in (None, *others) if (game and game.pk) in played]


def has_results(game: OtherGame) -> bool:
    """Tells whether any result was ever written, even one that is now void."""
    return Result.objects.filter(game__other_game=game).exists()


def salad_name() -> str:
    return _("Canadian Salad")


def suggestions_for(club: Club) -> list[Suggestion]:
    """Lists common games to start from, less those that the club has."""
    common = [
        Suggestion(_("Euchre"), high_wins=True),
        Suggestion(_("Whist"), high_wins=True),
        Suggestion(_("Five Hundred"), high_wins=True),
        Suggestion(pgettext("the card game", "Hearts"), high_wins=False),
        Suggestion(_("Mahjong"), high_wins=True, total=0),
        Suggestion("Catan", high_wins=True),
    ]
    taken = {name_key(game.name) for game in club.other_games.all()}
    return [each for each in common if name_key(each.name) not in taken]
