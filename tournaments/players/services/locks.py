"""Takes the locks, and saves the new versions, around a change to who a player is."""

from django.db.models import F, Q

from games.models import Game, Ladder, Seat
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services.clubs import renew_club
from salad_league.core.db.locking import lock
from tournaments.models import AdvancePlan, Entry, Round, Tournament


def hold_players(club: Club, *players: Player) -> None:
    """Locks the club, its seasons and nights, these players' games, the ladder and the players."""
    lock(club)
    for rows in (
        club.seasons.all(),
        club.tournaments.all(),
        Game.objects.filter(pk__in=Seat.objects.filter(player__in=players).values("game")),
        Ladder.objects.filter(club=club),
    ):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    for player in players:
        lock(player)


def renew_tournaments(*players: Player) -> None:
    """Raises their versions, so that cached standings and open pages are redone."""
    entered = Entry.objects.filter(player__in=players).values("tournament")
    stood_in = Game.objects.filter(seats__player__in=players).values("tournament_key")
    tournaments = Tournament.objects.filter(Q(pk__in=entered) | Q(public_id__in=stood_in))
    tournaments.update(version=F("version") + 1)
    renew_club(players[0].club)


def restart_searches(tournament: Tournament) -> None:
    """Restarts seating under a new draw, since a running search may seat an entry that has gone."""
    tournament.rounds.filter(status=Round.Status.SEATING).update(draw=tournament.version)
    AdvancePlan.objects.filter(tournament=tournament, is_ready=False).update(
        draw=tournament.version
    )
