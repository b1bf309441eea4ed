from datetime import time

from django.db import models
from django.db.models import F, OrderBy, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.other_games import Playable
from games.rating_systems.order import NO_ROUND, Position
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import PublicModel, new_public_id
from salad_league.core.validation import printable

CODE_LENGTH = 10  # 50 bits
BOT_NAMES = ("Basil", "Cress", "Olive", "Pepper", "Radish", "Sorrel", "Fennel", "Chive")  # by seat


def as_played(path: str = "", *, latest_first: bool = False) -> list[OrderBy]:
    """Gives `order_by` the order of `Game.position`. `path` leads to the game, as in "game__"."""
    day, start, round_, number = (
        f"{path}{name}" for name in ("played_on", "start_time", "round_number", "number")
    )
    terms = (F(day), F(start), Coalesce(round_, NO_ROUND), F(number))
    return [OrderBy(term, descending=latest_first) for term in terms]


def new_code() -> str:
    return new_public_id()[:CODE_LENGTH]


class Game(PublicModel, Playable):
    """Stores a game. Score pads and guests' games have no club; totals alone need no ruleset."""

    class Mode(models.TextChoices):
        RECORDED = "recorded", _("Played with cards")
        IMPORTED = "imported", _("Imported")
        ONLINE = "online", _("Played online")

    class Status(models.TextChoices):
        PLAYING = "playing", _("Being played")
        SUBMITTED = "submitted", _("To be confirmed")
        CONFIRMED = "confirmed", _("Confirmed")
        VOID = "void", _("Void")

    SETTLED = (Status.CONFIRMED, Status.VOID)

    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="games")
    # Opens this game's sheet. It is printed again on demand, so it cannot be kept as a digest.
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    mode = models.CharField(_("mode"), max_length=16, choices=Mode, default=Mode.RECORDED)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.PLAYING)
    # The sequence number of its last event.
    version = models.PositiveIntegerField(_("version"), default=0)
    # Moves with that, except for the hands before a first result, which no standings show.
    outcome_version = models.PositiveIntegerField(default=0, db_default=0)
    played_on = models.DateField(_("date played"))
    # In a home league: the table's deadline, and the day that it agreed on or has reported.
    play_by = models.DateField(_("play by"), null=True, blank=True)
    own_day = models.DateField(_("the table's day"), null=True, blank=True)
    # By the club's clock: its tournament's start, or the time in its file. See `StartTimes`.
    start_time = models.TimeField(_("start time"), default=time.min, db_default=time.min)
    # Given at the first confirmation and kept; it orders the games that nothing else does.
    number = models.PositiveIntegerField(_("number"), null=True, blank=True)
    rated = models.BooleanField(_("counts for the ratings"), default=True, db_default=True)
    # What a tournament tells its games, or an import's name for this one.
    label = models.CharField(_("label"), max_length=100, blank=True)
    tournament_key = models.CharField(max_length=12, blank=True)
    round_number = models.PositiveSmallIntegerField(null=True, blank=True)
    table_number = models.PositiveSmallIntegerField(null=True, blank=True)
    import_key = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("game")
        indexes = [
            models.Index(fields=["club", "played_on", "number"], name="games_as_played"),
            models.Index(fields=["tournament_key", "outcome_version"], name="outcomes_of_a_night"),
            models.Index(
                fields=["play_by"], condition=Q(play_by__isnull=False), name="games_with_deadline"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="one_game_per_number"),
            models.UniqueConstraint(
                fields=["club", "import_key"],
                condition=~Q(import_key="") & Q(other_game=None),
                name="imported_once_as_salad",
            ),
            models.UniqueConstraint(
                fields=["other_game", "import_key"],
                condition=~Q(import_key=""),
                name="imported_once_as_other_game",
            ),
            models.CheckConstraint(
                condition=~Q(status="confirmed") | Q(number__isnull=False) | Q(club=None),
                name="confirmed_game_has_number",
            ),
            models.CheckConstraint(
                condition=Q(ruleset=None) | Q(other_game=None), name="other_game_has_no_ruleset"
            ),
        ]

    def __str__(self) -> str:
        if self.tournament_key:
            return gettext("%(tournament)s, round %(round)s, table %(table)s") % {
                "tournament": self.label,
                "round": self.round_number,
                "table": self.table_number,
            }
        if self.mode == self.Mode.IMPORTED:
            return gettext("Imported game %(label)s") % {"label": self.label}
        if self.is_online:
            return gettext("Online game")
        return gettext("Casual game") if self.club_id else gettext("Score pad")

    def get_absolute_url(self) -> str:
        if self.club is None:
            return self.online_path if self.is_online else self.table_path
        return reverse("game", args=[self.club.slug, self.public_id])

    @property
    def table_path(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def online_path(self) -> str:
        return reverse("online", args=[self.public_id])

    @property
    def has_sheet(self) -> bool:
        """Tells whether a table can write its scores. Imported totals have no table."""
        return self.mode != self.Mode.IMPORTED

    @property
    def is_online(self) -> bool:
        return self.mode == self.Mode.ONLINE

    @property
    def is_live_online(self) -> bool:
        """Tells whether the game is being played online, where only the server writes its sheet."""
        return self.is_online and self.status == self.Status.PLAYING

    @property
    def position(self) -> Position:
        round_ = NO_ROUND if self.round_number is None else self.round_number
        return Position(self.played_on, self.start_time, round_, self.number or 0)

    @property
    def printed_code(self) -> str:
        return f"{self.code[:5]}-{self.code[5:]}".upper()

    @property
    def is_settled(self) -> bool:
        return self.status in self.SETTLED


class Seat(models.Model):
    """Holds one place at a game. Positions count clockwise from 0, who deals first."""

    class Level(models.TextChoices):
        RANDOM = "random", _("Random")
        MEDIUM = "medium", _("Medium")
        STRONG = "strong", _("Strong")

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    name = models.CharField(  # of someone who is no club's player
        _("name"), max_length=80, blank=True, db_default="", validators=[printable]
    )
    bot = models.CharField(
        _("bot"), max_length=16, choices=Level, blank=True, default="", db_default=""
    )
    # A stand-in's total counts toward the table's par, and toward no rank or rating.
    ranked = models.BooleanField(_("ranked"), default=True, db_default=True)

    class Meta:
        verbose_name = _("seat")
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["game", "position"], name="one_player_per_seat"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_per_player"),
            models.CheckConstraint(
                condition=Q(player__isnull=False) | ~Q(name="") | ~Q(bot=""),
                name="seat_holds_someone",
            ),
            models.CheckConstraint(
                condition=Q(bot="") | Q(player=None, ranked=False), name="bot_takes_no_rank"
            ),
        ]

    def __str__(self) -> str:
        if self.bot:
            return gettext("%(name)s (bot)") % {"name": BOT_NAMES[self.position]}
        return str(self.player or self.name)
