"""What an archive keeps back from rows that it does hold: cards still in play, and addresses."""

from django.db.models import Q, QuerySet

from games.engine.rules import MIN_PLAYERS
from games.models import DealSet, Game, Result
from salad_league.accounts.models import User
from salad_league.clubs.mail_queries import account_addresses
from salad_league.clubs.models import Club
from tournaments.exchange.archive import contents
from tournaments.exchange.archive.faults import Record
from tournaments.exchange.archive.shape import Shape


class Withheld:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.on_paper: set[str] = set()
        self.unrated = set(club.tournaments.filter(rated=False).values_list("public_id", flat=True))
        members = User.objects.filter(memberships__club=club).values_list("email", flat=True)
        players = list(club.players.exclude(user=None))
        # Those that its organisers can see. An operator who once helped out is only a name.
        self.addresses = {*members, *account_addresses(players).values()}

    def games(self) -> QuerySet[Game]:
        unfinished = Q(mode=Game.Mode.ONLINE, status=Game.Status.PLAYING)
        return self.club.games.exclude(unfinished & Q(tournament_key=""))

    def open_deals(self) -> QuerySet[DealSet]:
        games = self.club.games.filter(online__isnull=False)
        sealed = games.exclude(status__in=Game.SETTLED).values("online__deal_set")
        return DealSet.objects.filter(pk__in=games.values("online__deal_set")).exclude(
            pk__in=sealed
        )

    def shown(self, shape: Shape, record: Record) -> Record:
        if shape is contents.ACCOUNT and record["email"] not in self.addresses:
            return record | {"email": None}
        if shape is contents.GAME and record["online"] and record["online"]["deals"] is None:
            self.on_paper.add(record["id"])
            return _on_paper(record, rated=record["tournament"] not in self.unrated)
        for round_ in record["rounds"] if shape is contents.TOURNAMENT else ():
            if any(table["game"] in self.on_paper for table in round_["tables"]):
                round_["duplicate"] = False  # its tables will not all have held the same cards
        return record


def _on_paper(game: Record, *, rated: bool) -> Record:
    """A finished game keeps its totals. An unfinished one leaves its table a blank one."""
    game = game | {"mode": Game.Mode.RECORDED, "online": None}
    if game["status"] != Game.Status.PLAYING:
        return _without_hands(game)
    people = [seat for seat in game["seats"] if not seat["bot"]]
    blank = game | {"version": 0, "events": [], "results": [], "disputes": []}
    if len(people) < MIN_PLAYERS:
        return blank | {"status": Game.Status.VOID}
    seats = [seat | {"position": at} for at, seat in enumerate(people)]
    return blank | {"seats": seats, "rated": rated}


def _without_hands(game: Record) -> Record:
    """They would tell the tables that are still playing these deals who held what."""
    return game | {
        "events": [event for event in game["events"] if not event["data"].get("hand")],
        "disputes": [dispute for dispute in game["disputes"] if not dispute["hand"]],
        "results": [result | {"source": Result.Source.TOTALS} for result in game["results"]],
    }
