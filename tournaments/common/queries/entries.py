"""Looks up tournaments, and who has entered them."""

from collections import Counter
from datetime import datetime, time

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from games.engine.presets import make_rules
from games.engine.rules import Rules
from salad_league.clubs.access import Access
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import digest
from tournaments.models import Entry, Penalty, Round, Tournament


def club_tournaments(club: Club) -> QuerySet[Tournament]:
    """Returns them latest first, each with how many places are `taken` and how many `waiting`."""
    taken = Count("entries", filter=Q(entries__status__in=Entry.HOLDING_A_PLACE))
    waiting = Count("entries", filter=Q(entries__status=Entry.Status.WAITING))
    tournaments = club.tournaments.select_related("ruleset", "other_game", "season")
    return tournaments.annotate(taken=taken, waiting=waiting).order_by("-starts_at", "-pk")


def last_salad_rules(club: Club) -> Rules:
    """Returns the rules that a form starts from, even if the latest night was of an other game."""
    night = club.tournaments.filter(other_game=None).order_by("starts_at", "pk").last()
    return (night.rules if night else None) or make_rules()


def later_nights(night: Tournament) -> QuerySet[Tournament]:
    """Lists the later nights of its season that have not begun, less the final."""
    later = Tournament.objects.filter(season__nights=night, starts_at__gt=night.starts_at)
    return later.filter(is_season_final=False, status__in=Tournament.UNPLAYED)


def entries_of(tournament: Tournament) -> QuerySet[Entry]:
    """Returns the entries in the order of entry, which is the waiting list's."""
    return tournament.entries.select_related("player")


def shows_names(tournament: Tournament, access: Access) -> bool:
    """Says whether the visitor may see who has entered. Before play, that tells who will be out."""
    return access.is_insider or tournament.rounds.filter(status__in=Round.ANNOUNCED).exists()


def visible_entries(access: Access, entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Narrows entries to those of tournaments for which `shows_names` holds."""
    begun = Round.objects.filter(tournament__club=access.club, status__in=Round.ANNOUNCED)
    return (
        entries if access.is_insider else entries.filter(tournament__in=begun.values("tournament"))
    )


def entry_of(tournament: Tournament, player: Player | None) -> Entry | None:
    return entries_of(tournament).filter(player=player).first() if player else None


def current_entries(player: Player) -> QuerySet[Entry]:
    """Returns the player's entries in tournaments that are not over, the soonest first."""
    entries = player.entries.exclude(status=Entry.Status.WITHDRAWN)
    entries = entries.exclude(tournament__status__in=Tournament.OVER)
    return entries.select_related("tournament").order_by("tournament__starts_at")


def called_off(player: Player) -> QuerySet[Tournament]:
    """Returns the cancelled nights that the player had entered, from today on."""
    entered = player.entries.exclude(status=Entry.Status.WITHDRAWN).values("tournament")
    nights = player.club.tournaments.filter(pk__in=entered, status=Tournament.Status.CANCELLED)
    midnight = datetime.combine(player.club.today(), time.min, player.club.zone)
    return nights.filter(starts_at__gte=midnight).order_by("starts_at")


def find_entry(tournament: Tournament, secret: str) -> Entry | None:
    return entries_of(tournament).filter(digest=digest(secret)).first()


def find_by_door_code(code: str) -> Tournament | None:
    unfinished = Tournament.objects.exclude(status__in=Tournament.OVER)
    return unfinished.filter(door_code=code).select_related("club").first() if code else None


def places_taken(tournament: Tournament) -> int:
    return tournament.entries.filter(status__in=Entry.HOLDING_A_PLACE).count()


def places_left(tournament: Tournament) -> int | None:
    """Counts the free places, or returns None where there is no limit."""
    if tournament.capacity is None:
        return None
    return max(tournament.capacity - places_taken(tournament), 0)


def place_in_queue(entry: Entry) -> int:
    waiting = entry.tournament.entries.filter(status=Entry.Status.WAITING)
    return waiting.filter(position__lte=entry.position).count()


def present(tournament: Tournament) -> list[int]:
    """Returns the primary keys of the entries that the next round will seat."""
    checked_in = tournament.entries.filter(status=Entry.Status.CHECKED_IN)
    return list(checked_in.values_list("pk", flat=True))


def has_been_seated(entry: Entry) -> bool:
    return entry.places.filter(round__status__in=Round.ANNOUNCED).exists()


def takes_registrations(tournament: Tournament) -> bool:
    return registration_state(tournament) == "open"


def registration_state(tournament: Tournament) -> str:
    """Returns `early` or `late` by its dates, `closed` for any other reason, or `open`."""
    not_started, now = tournament.status == Tournament.Status.OPEN, timezone.now()
    if not not_started or tournament.registration == Tournament.Registration.CLOSED:
        return "closed"
    if tournament.date_has_passed:
        return "closed"
    if tournament.registration_opens_at and now < tournament.registration_opens_at:
        return "early"
    if tournament.registration_closes_at and now >= tournament.registration_closes_at:
        return "late"
    return "open"


def adjustments_in(round_: Round) -> Counter[int]:
    """Returns what is added to each player's total: a cut's penalties, less deciding handicaps."""
    tournament, added = round_.tournament, Counter[int]()
    if round_.is_cut:
        given = Penalty.objects.filter(entry__tournament=tournament, cut_round=round_.number)
        added.update(dict(given.values_list("entry__player").annotate(sum=Sum("points"))))
    if tournament.by_net:
        added.subtract(
            {p: own or 0 for p, own in tournament.entries.values_list("player", "handicap")}
        )
    return added


def penalties_of(tournament: Tournament) -> QuerySet[Penalty]:
    penalties = Penalty.objects.filter(entry__tournament=tournament)
    return penalties.select_related("entry__player").order_by("pk")


def over_since(moment: datetime) -> QuerySet[Tournament]:
    """Returns the tournaments whose start and whose rounds' dates all lie before this moment."""
    later = Round.objects.filter(Q(starts_at__gte=moment) | Q(play_by__gte=moment.date()))
    return Tournament.objects.filter(starts_at__lt=moment).exclude(
        pk__in=later.values("tournament")
    )
