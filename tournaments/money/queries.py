"""Works out a night's cash box, and a season's dues and statement, from the ledger."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from django.db.models import Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.clubs.models import Club, Player
from salad_league.clubs.queries import by_name
from salad_league.core.spreadsheets.writing import Sheet, Value
from salad_league.core.text import name_key
from tournaments.models import Entry, LedgerRow, Place, Round, Season, Tournament
from tournaments.money.prizes import Split, Terms, split
from tournaments.standings.queries import rank_all

Kind = LedgerRow.Kind


def ledger_of(club: Club) -> QuerySet[LedgerRow]:
    return club.ledger.select_related("player", "tournament", "season")


def in_season(season_id: str) -> Q:
    """Selects the ledger rows of a season and of its nights."""
    return Q(season__public_id=season_id) | Q(tournament__season__public_id=season_id)


def uses_money(season: Season) -> bool:
    rows = LedgerRow.objects.filter(in_season(season.public_id))
    return bool(season.dues) or season.nights.exclude(fee=0).exists() or rows.exists()


def sum_of(rows: QuerySet[LedgerRow]) -> int:
    return int(rows.aggregate(sum=Sum("amount", default=0))["sum"])


def _by_player(rows: Iterable[LedgerRow], kind: str) -> Counter[Player]:
    sums = Counter[Player]()
    for row in rows:
        if row.kind == kind and row.player:
            sums[row.player] += row.amount
    return sums


@dataclass(frozen=True)
class Payment:
    """Compares what a player has won with what they were handed."""

    player: Player
    won: int
    paid: int

    @property
    def difference(self) -> int:
        return self.won - self.paid


@dataclass(frozen=True)
class CashBox:
    night: Tournament
    rows: list[LedgerRow]
    split: Split[Player]

    @property
    def balance(self) -> int:
        """Returns what should be in the box now."""
        return sum(row.amount for row in self.rows)

    @property
    def free_entries(self) -> list[LedgerRow]:
        return [row for row in self.rows if row.kind == Kind.OTHER]

    @property
    def prizes_paid(self) -> int:
        return -sum(row.amount for row in self.rows if row.kind == Kind.PRIZE)

    @property
    def unsettled(self) -> list[Payment]:
        """Lists prizes not yet paid, and those that a correction has changed since."""
        won, recorded = Counter[Player](), _by_player(self.rows, Kind.PRIZE)
        for prize in self.split.prizes:
            won[prize.player] += prize.amount
        players = dict.fromkeys([*won, *recorded])
        payments = (Payment(player, won[player], -recorded[player]) for player in players)
        return [payment for payment in payments if payment.difference]


def cash_box(night: Tournament) -> CashBox:
    return _cash_boxes(night.club, [night])[0]


def prizes_have_changed(night_id: str) -> bool:
    """Says whether prizes that were recorded as paid now differ from those won."""
    paid = Tournament.objects.filter(public_id=night_id, ledger__kind=Kind.PRIZE).first()
    return bool(paid and any(payment.paid for payment in cash_box(paid).unsettled))


def _cash_boxes(club: Club, nights: Sequence[Tournament]) -> list[CashBox]:
    rows, standings = defaultdict(list), rank_all(nights)
    for row in club.ledger.filter(tournament__in=nights).select_related("player"):
        rows[row.tournament_id].append(row)
    entrants = Entry.objects.filter(tournament__in=nights).values("player")
    players = club.players.filter(pk__in=entrants).in_bulk()
    boxes = []
    for night in nights:
        taken = sum(row.amount for row in rows[night.pk] if row.kind == Kind.FEE)
        house_cut = 0 if night.status == Tournament.Status.CANCELLED else night.house_cut
        terms = Terms(house_cut, night.booby, night.payouts, night.round_to)
        ranks = {players[line.player]: line.rank for line in standings[night.pk]}
        boxes.append(CashBox(night, rows[night.pk], split(taken, terms, ranks)))
    return boxes


@dataclass(frozen=True)
class Fee:
    entry: Entry
    amount: int

    @property
    def player(self) -> Player:
        return self.entry.player


def fees_owed(night: Tournament) -> list[Fee]:
    """Lists those who are checked in or have played, and are not ticked as paid."""
    if not night.fee or night.status == Tournament.Status.CANCELLED:
        return []
    came = Q(status=Entry.Status.CHECKED_IN) | Q(pk__in=_seated(night))
    return [Fee(entry, night.fee) for entry in _by_name(night.entries.filter(came, paid=False))]


def fees_held(box: CashBox) -> list[Fee]:
    """Lists those ticked as paid, with what was taken: nothing, if there was no fee at the time."""
    taken = _by_player(box.rows, Kind.FEE)
    ticked = _by_name(box.night.entries.filter(paid=True))
    return [Fee(entry, taken[entry.player]) for entry in ticked]


def _seated(night: Tournament) -> QuerySet[Place, int]:
    places = Place.objects.filter(round__tournament=night, round__status__in=Round.ANNOUNCED)
    return places.values_list("entry", flat=True)


def _by_name(entries: QuerySet[Entry]) -> list[Entry]:
    return sorted(entries.select_related("player"), key=lambda entry: name_key(str(entry)))


@dataclass(frozen=True)
class Dues:
    player: Player
    amount: int  # what they have paid

    @property
    def paid(self) -> bool:
        return self.amount > 0


def dues_of(season: Season) -> list[Dues]:
    """Lists those who have paid dues or have entered a night. A leaver owes none."""
    paid = +_by_player(season.ledger.select_related("player"), Kind.DUES)
    entries = Entry.objects.filter(tournament__season=season, player__anonymised_at=None)
    came = Q(status__in=Entry.HOLDING_A_PLACE) | Q(places__isnull=False)
    listed = Q(pk__in=entries.filter(came).values("player")) | Q(pk__in=[p.pk for p in paid])
    return [Dues(player, paid[player]) for player in by_name(season.club.players.filter(listed))]


@dataclass(frozen=True)
class Line:
    """Holds one line of a statement. Each amount is negative when it went out."""

    label: str
    day: date | None = None
    fees: int = 0
    dues: int = 0
    prizes: int = 0
    other: int = 0

    @property
    def amounts(self) -> tuple[int, ...]:
        return self.fees, self.dues, self.prizes, self.other

    @property
    def came_in(self) -> int:
        return sum(amount for amount in self.amounts if amount > 0)

    @property
    def went_out(self) -> int:
        return -sum(amount for amount in self.amounts if amount < 0)

    @property
    def balance(self) -> int:
        return sum(self.amounts)


@dataclass(frozen=True)
class Statement:
    lines: list[Line]
    unsettled: list[Tournament]  # nights that are over, with prizes or refunds still to pay
    house: int  # the nights' house cuts, which are part of the fees
    owed: list[Fee]  # for finished nights

    @property
    def total(self) -> Line:
        columns = zip(*(line.amounts for line in self.lines), strict=True)
        return Line(_("Total"), None, *map(sum, columns))


def statement_of(season: Season) -> Statement:
    """Gives a line to the dues, to each night's fees and prizes, and to each free entry."""
    club, lines = season.club, []
    nights = club.tournaments.filter(season=season, pk__in=club.ledger.values("tournament"))
    boxes = _cash_boxes(club, list(nights.order_by("starts_at", "pk")))
    for box in boxes:
        night = box.night
        lines.append(Line(night.name, night.day, fees=box.split.taken, prizes=-box.prizes_paid))
        lines += [Line(row.note, night.day, other=row.amount) for row in box.free_entries]
    for row in season.ledger.filter(kind=Kind.OTHER):
        day = timezone.localdate(row.created_at, club.zone)
        lines.append(Line(row.note, day, other=row.amount))
    lines.sort(key=lambda line: line.day or date.min)
    if dues := sum_of(season.ledger.filter(kind=Kind.DUES)):
        lines.insert(0, Line(_("Dues"), dues=dues))
    finished = season.nights.filter(status=Tournament.Status.FINISHED, fee__gt=0)
    unpaid = Entry.objects.filter(tournament__in=finished, paid=False, player__anonymised_at=None)
    played = unpaid.filter(places__isnull=False).distinct().select_related("tournament")
    return Statement(
        lines,
        unsettled=[box.night for box in boxes if _is_unsettled(box)],
        house=sum(box.split.house for box in boxes),
        owed=[Fee(entry, entry.tournament.fee) for entry in _by_name(played)],
    )


def _is_unsettled(box: CashBox) -> bool:
    if box.night.status == Tournament.Status.CANCELLED:
        return box.split.taken > 0
    return box.night.is_over and bool(box.unsettled)


def statement_sheet(season: Season) -> Sheet:
    statement = statement_of(season)
    rows: list[list[Value]] = [
        [line.day, line.label, *(Fraction(cents, 100) for cents in (*line.amounts, line.balance))]
        for line in (*statement.lines, statement.total)
    ]
    balance = f"{_('Net')} ({season.club.currency})"
    header = [_("Date"), _("Item"), *map(str, Kind.labels), balance]
    return Sheet(_("Statement"), header, rows)
