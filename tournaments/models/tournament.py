import secrets
from datetime import date, datetime

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.other_games import RULES_OR_GAME, Playable
from salad_league.clubs.models import Club, Player
from salad_league.core.errors import Invalid
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable
from salad_league.core.years import FIRST_YEAR, LAST_YEAR
from tournaments.models.league_settings import LeagueSettings
from tournaments.models.money import amount_field, valid_payouts
from tournaments.models.questions import valid_questions
from tournaments.ranking.standings import DEFAULT_MEASURES, MEASURES
from tournaments.seating.sizes import DEFAULT_SIZES, MIN_TABLE_SIZE, check_sizes

MAX_ROUNDS = 50
MAX_PLAYERS = 2000
MAX_POINTS = 10_000
MAX_TABLES = 999
MAX_MINUTES = 600


class Format(models.TextChoices):
    MIXED = "mixed", _("Mixed: as few repeat meetings as possible")
    SWISS = "swiss", _("Swiss: with those nearest in the standings")
    SNAKE = "snake", _("Seeded: tables of equal strength by rating")
    PROGRESSIVE = "progressive", _("Progressive: winners move up a table, losers down")
    TYPED = "typed", _("Typed in by hand")
    KNOCKOUT = "knockout", _("Knockout")
    FINAL = "final", _("Final")


CUT_FORMATS = (Format.KNOCKOUT, Format.FINAL)
OPEN_FORMATS = [choice for choice in Format.choices if choice[0] not in CUT_FORMATS]


def default_sizes() -> list[int]:
    return list(DEFAULT_SIZES)


def default_measures() -> list[str]:
    return list(DEFAULT_MEASURES)


def new_seed() -> int:
    return secrets.randbits(31)


def valid_start(moment: date) -> None:
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        message = _("The year must be from %(first)d to %(last)d.")
        raise ValidationError(message % {"first": FIRST_YEAR, "last": LAST_YEAR})


def valid_sizes(sizes: object) -> None:
    try:
        check_sizes(sizes if isinstance(sizes, list) else [])
    except Invalid as refusal:
        raise ValidationError(refusal.message) from None


def valid_measures(measures: object) -> None:
    names = [str(name) for name in measures] if isinstance(measures, list) else []
    if not names or len(set(names) & set(MEASURES)) != len(names):
        message = _("List any of these, each at most once: %(measures)s.")
        raise ValidationError(message % {"measures": ", ".join(MEASURES)})


class Tournament(PublicModel, Playable, LeagueSettings):
    class Status(models.TextChoices):
        OPEN = "open", _("Not started")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    OVER = (Status.FINISHED, Status.CANCELLED)
    UNPLAYED = (Status.OPEN, Status.CANCELLED)  # a cancelled night may be reinstated

    class Registration(models.TextChoices):
        ANYONE = "anyone", _("Anyone, by giving a name")
        ACCOUNTS = "accounts", _("Only people with an account")
        CLOSED = "closed", _("Nobody: organisers add the players")

    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    season = models.ForeignKey(
        "tournaments.Season", models.SET_NULL, null=True, blank=True, related_name="nights"
    )
    is_season_final = models.BooleanField(_("the season's final"), default=False)
    name = models.CharField(_("name"), max_length=100, validators=[printable])
    starts_at = models.DateTimeField(_("starts"), default=timezone.now, validators=[valid_start])
    venue = models.CharField(_("where"), max_length=200, blank=True, validators=[printable])
    description = models.TextField(_("notes for players"), max_length=2000, blank=True)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.OPEN)
    registration = models.CharField(
        _("who can register online"),
        max_length=16,
        choices=Registration,
        default=Registration.ANYONE,
    )
    registration_opens_at = models.DateTimeField(
        _("registration opens"),
        null=True,
        blank=True,
        validators=[valid_start],
        help_text=_("Leave empty to open it at once."),
    )
    registration_closes_at = models.DateTimeField(
        _("registration closes"),
        null=True,
        blank=True,
        validators=[valid_start],
        help_text=_("Leave empty to close it when play begins. Both dates move with the start."),
    )
    capacity = models.PositiveSmallIntegerField(
        _("places"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_PLAYERS)],
        help_text=_("Once they are taken, people join a waiting list. Leave empty for no limit."),
    )
    planned_rounds = models.PositiveSmallIntegerField(
        _("rounds"), default=3, validators=[MinValueValidator(1), MaxValueValidator(MAX_ROUNDS)]
    )
    table_sizes = models.JSONField(
        _("table sizes"), default=default_sizes, validators=[valid_sizes]
    )
    format = models.CharField(
        _("seating"), max_length=16, choices=OPEN_FORMATS, default=Format.MIXED
    )
    swiss_reach = models.PositiveSmallIntegerField(
        _("reach in a Swiss round"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(MAX_PLAYERS)],
        help_text=_(
            "How many ranks a player may be moved to avoid a repeat meeting. "
            "Leave empty for as many as it takes."
        ),
    )
    top_cut = models.PositiveSmallIntegerField(
        _("players in the top cut"),
        null=True,
        blank=True,
        validators=[MinValueValidator(MIN_TABLE_SIZE), MaxValueValidator(MAX_PLAYERS)],
        help_text=_(
            "After the last round these play a final, or knockout tables if they are too many "
            "for one. Leave empty for neither."
        ),
    )
    table_count = models.PositiveSmallIntegerField(
        _("tables in the room"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_TABLES)],
        help_text=_("Leave empty if there are enough."),
    )
    round_minutes = models.PositiveSmallIntegerField(
        _("minutes on the round clock"),
        default=45,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_MINUTES)],
    )
    # While set, it opens self check-in. It is shown on demand, so it cannot be kept as a digest.
    door_code = models.CharField(max_length=64, blank=True, editable=False)
    measures = models.JSONField(
        _("ranked by"), default=default_measures, validators=[valid_measures]
    )
    missed_round_charge = models.PositiveSmallIntegerField(
        _("charge for a missed round"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(MAX_POINTS)],
        help_text=_("Points worse than par. Leave empty to charge an average last place."),
    )
    rated = models.BooleanField(_("counts for the ratings"), default=True)
    fee = amount_field(_("fee"))
    house_cut = amount_field(_("house cut"))
    booby = amount_field(_("booby prize"))
    payouts = models.JSONField(_("payouts"), default=list, blank=True, validators=[valid_payouts])
    round_to = amount_field(_("round prizes down to"), default=100, least=1)
    questions = models.JSONField(
        _("questions"), default=list, blank=True, validators=[valid_questions]
    )
    seed = models.PositiveIntegerField(default=new_seed, editable=False)
    # Goes up with each change to it, its entries or its rounds. Games have their own.
    version = models.PositiveIntegerField(default=0, editable=False)
    # The start, venue and status before each of its latest changes: see services/notices.py.
    recent_changes = models.JSONField(default=list, blank=True, editable=False)

    class Meta:
        verbose_name = _("tournament")
        constraints = [
            models.UniqueConstraint(
                fields=["season"], condition=Q(is_season_final=True), name="one_final_per_season"
            ),
            models.CheckConstraint(condition=RULES_OR_GAME, name="tournament_is_of_one_game"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.club.slug, self.public_id])

    def clean(self) -> None:
        opens_at, closes_at = self.registration_opens_at, self.registration_closes_at
        if opens_at and closes_at and closes_at <= opens_at:
            raise ValidationError({"registration_closes_at": _("This must be after it opens.")})

    @property
    def is_over(self) -> bool:
        return self.status in self.OVER

    @property
    def day(self) -> date:
        """Returns the day on which it starts, by the club's clock."""
        return timezone.localdate(self.starts_at, self.club.zone)

    @property
    def date_has_passed(self) -> bool:
        return self.day < self.club.today()

    @property
    def changed_at(self) -> datetime | None:
        """Returns when it was last moved, given another venue, cancelled or reinstated."""
        return (
            datetime.fromisoformat(self.recent_changes[-1]["at"]) if self.recent_changes else None
        )


class Entry(PublicModel):
    """Holds a player's place in a tournament. One row follows them out and back in."""

    class Status(models.TextChoices):
        REGISTERED = "registered", _("Registered")
        WAITING = "waiting", _("On the waiting list")
        CHECKED_IN = "checked_in", _("Checked in")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    HOLDING_A_PLACE = (Status.REGISTERED, Status.CHECKED_IN)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(_("status"), max_length=16, choices=Status)
    position = models.PositiveIntegerField(_("order of entry"))
    paid = models.BooleanField(_("paid"), default=False)
    # Their points in each game of a night with handicaps, from the time that they are frozen.
    handicap = models.SmallIntegerField(_("handicap"), null=True, blank=True)
    # Of the link with which someone who has no account can cancel.
    digest = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player"),
            models.UniqueConstraint(fields=["tournament", "position"], name="entries_in_order"),
        ]

    def __str__(self) -> str:
        return str(self.player)


class Penalty(PublicModel):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="penalties")
    # Given to someone in a cut, it is added to their total at that table and not to their par.
    cut_round = models.PositiveSmallIntegerField(null=True, editable=False)
    points = models.PositiveSmallIntegerField(
        _("points"), validators=[MinValueValidator(1), MaxValueValidator(MAX_POINTS)]
    )
    reason = models.CharField(_("reason"), max_length=200, validators=[printable])
    created_at = models.DateTimeField(_("when"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("penalty")
        verbose_name_plural = _("penalties")
        constraints = [models.CheckConstraint(condition=Q(points__gt=0), name="penalty_costs")]

    def __str__(self) -> str:
        return f"{self.entry}: +{self.points}"
