"""Writes a club's archive, a batch of rows at a time."""

import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

from django.db.models import Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.rules import MIN_PLAYERS
from games.models import DealSet, Game, Result
from salad_league.accounts.models import User
from salad_league.clubs.mail.queries import account_addresses
from salad_league.clubs.models import Club
from salad_league.core.db.snapshot import snapshot
from salad_league.core.db.steps import long_work
from tournaments.archive.format import container, contents
from tournaments.archive.format.errors import Record
from tournaments.archive.format.shape import Shape
from tournaments.archive.services.fetching import RowReader
from tournaments.players.journal import rows_of

Watch = Callable[[Iterable[Any], int], Iterable[Any]]  # is given the lines, and how many they are


class Withheld:
    """Keeps cards still in play, and addresses, out of the rows that an archive holds."""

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
    """Turns an online game into a paper one, with its totals if finished and otherwise blank."""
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
    """Drops the hands, which would tell the tables still playing these deals who held what."""
    return game | {
        "events": [event for event in game["events"] if not event["data"].get("hand")],
        "disputes": [dispute for dispute in game["disputes"] if not dispute["hand"]],
        "results": [result | {"source": Result.Source.TOTALS} for result in game["results"]],
    }


def file_name(club: Club) -> str:
    return f"{club.slug}-{club.today()}{container.SUFFIX}"


def summary(counts: Counter[str]) -> str:
    text = _("players %(player)d, games %(game)d, tournaments %(tournament)d, seasons %(season)d")
    return text % counts


def write_archive(club: Club, out: IO[bytes], watch: Watch | None = None) -> Counter[str]:
    """Writes the club as at one moment, while play goes on. Returns the lines of each kind."""
    with snapshot(), long_work():
        export = _Export(club)
        about = {"made_at": timezone.now().isoformat(), "made_by": version("salad-league")}
        lines = watch(export.lines(), export.size()) if watch else export.lines()
        container.write(out, about, lines)
    return export.counts


def save_archive(club: Club, path: Path) -> Counter[str]:
    """Saves an archive. The file appears whole or not at all, and only its owner can read it."""
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as out:
            counts = write_archive(club, out)
            out.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    return counts


def archive_file(club: Club) -> IO[bytes]:
    """Writes to a temporary file, so that a slow download holds no transaction open."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_archive(club, file)
    file.seek(0)
    return file


def mentioned(model: type[Model], club: Club) -> Q:
    """Selects the rows that this club's records name, for a model that no club owns."""
    keys: set[int] = set()
    for shape, path in contents.SHAPES:
        for name in (column.field.name for column in shape.columns if column.target is model):
            rows = rows_of(shape.model).filter(**{path: club.pk}).exclude(**{name: None})
            keys.update(rows.order_by().values_list(name, flat=True).distinct())
    return Q(pk__in=keys)


class _Export:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.withheld = Withheld(club)
        self.reader = RowReader()
        self.counts: Counter[str] = Counter()

    def lines(self) -> Iterator[tuple[str, Record]]:
        for shape in contents.LINES:
            for record in self.reader.records(shape, self._chosen(shape)):
                self.counts[shape.name] += 1
                yield shape.name, self.withheld.shown(shape, record)

    def size(self) -> int:
        return sum(self._chosen(shape).count() for shape in contents.LINES)

    def _chosen(self, shape: Shape) -> QuerySet[Any]:
        if shape is contents.DEALS:
            return self.withheld.open_deals()
        if shape is contents.GAME:
            return self.withheld.games()
        if shape.under:
            return rows_of(shape.model).filter(**{shape.under: self.club.pk})
        return rows_of(shape.model).filter(mentioned(shape.model, self.club))
