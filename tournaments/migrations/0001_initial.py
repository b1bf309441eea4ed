import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import salad_league.core.ids
import salad_league.core.validation
import tournaments.models.seasons
import tournaments.models.tournament


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=salad_league.core.ids.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("results", "Past results"), ("players", "Roster")],
                        max_length=16,
                        verbose_name="kind",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("reading", "Being read"),
                            ("preview", "Waiting for you"),
                            ("storing", "Being imported"),
                            ("done", "Imported"),
                            ("undoing", "Being undone"),
                            ("undone", "Undone"),
                        ],
                        db_index=True,
                        default="reading",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("file_name", models.CharField(blank=True, max_length=100, verbose_name="file")),
                ("version", models.PositiveIntegerField(default=1, verbose_name="version")),
                (
                    "undo_failed",
                    models.BooleanField(default=False, verbose_name="the last undo failed"),
                ),
                ("games", models.PositiveIntegerField(default=0, verbose_name="games added")),
                (
                    "first_number",
                    models.PositiveIntegerField(default=0, verbose_name="number of its first game"),
                ),
                ("players", models.PositiveIntegerField(default=0, verbose_name="players added")),
                ("player_ids", models.JSONField(default=list, editable=False)),
                ("filled", models.JSONField(default=dict, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="started"
                    ),
                ),
                (
                    "stored_at",
                    models.DateTimeField(
                        blank=True, editable=False, null=True, verbose_name="imported"
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="clubs.club",
                    ),
                ),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "import",
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="number")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("seating", "Being seated"),
                            ("draft", "Draft"),
                            ("published", "Being played"),
                            ("closed", "Closed"),
                        ],
                        db_index=True,
                        default="seating",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("draw", models.PositiveIntegerField(verbose_name="draw")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("mixed", "Mixed: as few repeat meetings as possible"),
                            ("swiss", "Swiss: with those nearest in the standings"),
                            ("snake", "Seeded: tables of equal strength by rating"),
                            ("progressive", "Progressive: winners move up a table, losers down"),
                            ("typed", "Typed in by hand"),
                            ("knockout", "Knockout"),
                            ("final", "Final"),
                        ],
                        default="mixed",
                        max_length=16,
                        verbose_name="seating",
                    ),
                ),
                (
                    "mix",
                    models.JSONField(blank=True, default=list, verbose_name="chosen table sizes"),
                ),
                (
                    "cut_size",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="players"),
                ),
                (
                    "advance",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="go on from each table"
                    ),
                ),
                ("repeats", models.PositiveIntegerField(default=0, verbose_name="repeat meetings")),
                (
                    "least_repeats",
                    models.PositiveIntegerField(default=0, verbose_name="unavoidable repeats"),
                ),
                (
                    "follows_plan",
                    models.BooleanField(default=False, verbose_name="as planned in advance"),
                ),
                ("duplicate", models.BooleanField(default=False, verbose_name="duplicate")),
                (
                    "clock_ends_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="time is up"),
                ),
                (
                    "clock_seconds_left",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="paused with"),
                ),
                ("outlook", models.JSONField(default=list, editable=False)),
            ],
            options={
                "verbose_name": "round",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=salad_league.core.ids.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("registered", "Registered"),
                            ("waiting", "On the waiting list"),
                            ("checked_in", "Checked in"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("position", models.PositiveIntegerField(verbose_name="order of entry")),
                ("paid", models.BooleanField(default=False, verbose_name="paid")),
                ("digest", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="clubs.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="GuestContact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "email",
                    models.EmailField(
                        blank=True,
                        max_length=254,
                        validators=[
                            salad_league.core.validation.printable,
                            django.core.validators.RegexValidator(
                                '["\\[\\\\]|=\\?',
                                "Enter a valid email address.",
                                inverse_match=True,
                            ),
                        ],
                        verbose_name="email address",
                    ),
                ),
                (
                    "phone",
                    models.CharField(
                        blank=True,
                        max_length=30,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^\\+?[ ().-]*([0-9][ ().-]*){3,}(x ?[0-9]+)?\\Z",
                                "Give a number such as 613 555 0142, with any extension after an x.",
                            )
                        ],
                        verbose_name="phone number",
                    ),
                ),
                (
                    "digest",
                    models.CharField(blank=True, db_index=True, editable=False, max_length=64),
                ),
                ("confirmed", models.BooleanField(default=False, verbose_name="address confirmed")),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("en", "English"), ("fr-ca", "Français")],
                        editable=False,
                        max_length=8,
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guest_contact",
                        to="tournaments.entry",
                    ),
                ),
            ],
            options={
                "verbose_name": "guest's contact details",
                "verbose_name_plural": "guests' contact details",
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="upload",
                        serialize=False,
                        to="tournaments.import",
                    ),
                ),
                ("data", models.BinaryField()),
                ("choices", models.JSONField(default=dict)),
                ("preview", models.JSONField(blank=True, null=True)),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("en", "English"), ("fr-ca", "Français")],
                        editable=False,
                        max_length=8,
                    ),
                ),
            ],
            options={
                "verbose_name": "upload",
            },
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=salad_league.core.ids.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                (
                    "duplicate_id",
                    models.CharField(max_length=12, verbose_name="id of the duplicate"),
                ),
                (
                    "duplicate_name",
                    models.CharField(
                        blank=True, max_length=130, verbose_name="name of the duplicate"
                    ),
                ),
                (
                    "duplicate_bare_name",
                    models.CharField(blank=True, editable=False, max_length=80),
                ),
                ("journal", models.JSONField(default=dict, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="merged"
                    ),
                ),
                (
                    "undone_at",
                    models.DateTimeField(
                        blank=True, editable=False, null=True, verbose_name="undone"
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merges",
                        to="clubs.club",
                    ),
                ),
                (
                    "keep",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merges",
                        to="clubs.player",
                        verbose_name="kept",
                    ),
                ),
                (
                    "merged_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "merge",
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=salad_league.core.ids.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=80,
                        validators=[salad_league.core.validation.printable],
                        verbose_name="name",
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("place_points", "Place points from the best nights"),
                            ("average", "Average against par"),
                            ("positions", "Points by each night's finishing position"),
                        ],
                        default="place_points",
                        max_length=16,
                        verbose_name="ranked by",
                    ),
                ),
                (
                    "best_nights",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Each player's other nights are dropped. Leave empty to count them all.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(120),
                        ],
                        verbose_name="best nights that count",
                    ),
                ),
                (
                    "qualifying_games",
                    models.PositiveSmallIntegerField(
                        default=12,
                        help_text="In a table of averages, those with fewer games are listed without a rank.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="games to qualify",
                    ),
                ),
                (
                    "position_points",
                    models.JSONField(
                        default=tournaments.models.seasons.default_position_points,
                        help_text="For a table by position: the winner's points first. Later places earn none.",
                        validators=[tournaments.models.seasons.valid_position_points],
                        verbose_name="points by position",
                    ),
                ),
                (
                    "minimum_field",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="A night with fewer is still played and rated, but adds nothing to the table.",
                        validators=[
                            django.core.validators.MinValueValidator(3),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="players for a night to count",
                    ),
                ),
                ("is_closed", models.BooleanField(default=False, verbose_name="closed")),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons",
                        to="clubs.club",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.ruleset",
                    ),
                ),
            ],
            options={
                "verbose_name": "season",
            },
        ),
        migrations.CreateModel(
            name="SeasonRevision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="revision")),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[salad_league.core.validation.printable],
                        verbose_name="reason",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                ("scoring", models.JSONField(editable=False)),
                ("nights", models.JSONField(editable=False)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="tournaments.season",
                    ),
                ),
            ],
            options={
                "verbose_name": "season revision",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="SeasonLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveSmallIntegerField(null=True, verbose_name="rank")),
                ("is_champion", models.BooleanField(default=False, verbose_name="champion")),
                ("figures", models.JSONField(editable=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="season_lines",
                        to="clubs.player",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="tournaments.seasonrevision",
                    ),
                ),
            ],
            options={
                "verbose_name": "line of a season's table",
                "verbose_name_plural": "lines of a season's table",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="number")),
                ("name", models.CharField(blank=True, max_length=30, verbose_name="name")),
                (
                    "game",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(verbose_name="seat")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="places",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="tournaments.round",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "place",
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=salad_league.core.ids.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                (
                    "is_season_final",
                    models.BooleanField(default=False, verbose_name="the season's final"),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=100,
                        validators=[salad_league.core.validation.printable],
                        verbose_name="name",
                    ),
                ),
                (
                    "starts_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        validators=[tournaments.models.tournament.valid_start],
                        verbose_name="starts",
                    ),
                ),
                (
                    "venue",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[salad_league.core.validation.printable],
                        verbose_name="where",
                    ),
                ),
                (
                    "description",
                    models.TextField(blank=True, max_length=2000, verbose_name="notes for players"),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Not started"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                (
                    "registration",
                    models.CharField(
                        choices=[
                            ("anyone", "Anyone, by giving a name"),
                            ("accounts", "Only people with an account"),
                            ("closed", "Nobody: organisers add the players"),
                        ],
                        default="anyone",
                        max_length=16,
                        verbose_name="who can register online",
                    ),
                ),
                (
                    "registration_opens_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="Leave empty to open it at once.",
                        null=True,
                        validators=[tournaments.models.tournament.valid_start],
                        verbose_name="registration opens",
                    ),
                ),
                (
                    "registration_closes_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="Leave empty to close it when play begins. Both dates move with the start.",
                        null=True,
                        validators=[tournaments.models.tournament.valid_start],
                        verbose_name="registration closes",
                    ),
                ),
                (
                    "capacity",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Once they are taken, people join a waiting list. Leave empty for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="places",
                    ),
                ),
                (
                    "planned_rounds",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "table_sizes",
                    models.JSONField(
                        default=tournaments.models.tournament.default_sizes,
                        validators=[tournaments.models.tournament.valid_sizes],
                        verbose_name="table sizes",
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("mixed", "Mixed: as few repeat meetings as possible"),
                            ("swiss", "Swiss: with those nearest in the standings"),
                            ("snake", "Seeded: tables of equal strength by rating"),
                            ("progressive", "Progressive: winners move up a table, losers down"),
                            ("typed", "Typed in by hand"),
                        ],
                        default="mixed",
                        max_length=16,
                        verbose_name="seating",
                    ),
                ),
                (
                    "swiss_reach",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="How many ranks a player may be moved to avoid a repeat meeting. Leave empty for as many as it takes.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(2000)],
                        verbose_name="reach in a Swiss round",
                    ),
                ),
                (
                    "top_cut",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="After the last round these play a final, or knockout tables if they are too many for one. Leave empty for neither.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(3),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="players in the top cut",
                    ),
                ),
                (
                    "table_count",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave empty if there are enough.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="tables in the room",
                    ),
                ),
                (
                    "round_minutes",
                    models.PositiveSmallIntegerField(
                        default=45,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="minutes on the round clock",
                    ),
                ),
                ("door_code", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "measures",
                    models.JSONField(
                        default=tournaments.models.tournament.default_measures,
                        validators=[tournaments.models.tournament.valid_measures],
                        verbose_name="ranked by",
                    ),
                ),
                (
                    "missed_round_charge",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Points over par; 0 is par. Leave empty to charge an average last place.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(10000)],
                        verbose_name="charge for a missed round",
                    ),
                ),
                ("rated", models.BooleanField(default=True, verbose_name="counts for the ratings")),
                (
                    "seed",
                    models.PositiveIntegerField(
                        default=tournaments.models.tournament.new_seed, editable=False
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="clubs.club",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.ruleset",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="nights",
                        to="tournaments.season",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
            },
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="RoomTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="table number",
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        max_length=30,
                        validators=[salad_league.core.validation.printable],
                        verbose_name="name",
                    ),
                ),
                ("in_use", models.BooleanField(default=True, verbose_name="in use")),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="room_tables",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "table in the room",
                "verbose_name_plural": "tables in the room",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=salad_league.core.ids.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        max_length=100,
                        validators=[salad_league.core.validation.printable],
                        verbose_name="subject",
                    ),
                ),
                ("text", models.TextField(max_length=4000, verbose_name="message")),
                (
                    "letters",
                    models.PositiveIntegerField(default=0, editable=False, verbose_name="letters"),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="when"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "message to entrants",
                "verbose_name_plural": "messages to entrants",
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="AdvancePlan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_ready",
                    models.BooleanField(db_index=True, default=False, verbose_name="ready"),
                ),
                ("draw", models.PositiveIntegerField(verbose_name="draw")),
                ("first_round", models.PositiveSmallIntegerField(verbose_name="first round")),
                ("table_numbers", models.JSONField(default=list, editable=False)),
                ("rounds", models.JSONField(default=list, editable=False)),
                ("repeats", models.PositiveIntegerField(default=0, verbose_name="repeat meetings")),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="advance_plan",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "plan made in advance",
                "verbose_name_plural": "plans made in advance",
            },
        ),
        migrations.CreateModel(
            name="Wish",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=salad_league.core.ids.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                (
                    "table_number",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="always at table",
                    ),
                ),
                (
                    "apart_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wishes",
                        to="clubs.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "seating wish",
                "verbose_name_plural": "seating wishes",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=salad_league.core.ids.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True,
                        help_text="Something they will know you by, such as whom you came with.",
                        max_length=200,
                        validators=[salad_league.core.validation.printable],
                        verbose_name="a word for the organiser",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for an organiser"),
                            ("approved", "Approved"),
                            ("declined", "Declined"),
                        ],
                        default="waiting",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="asked"
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="clubs.player",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "claim",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "waiting")),
                        fields=("player", "user"),
                        name="one_waiting_claim",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="CardCut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField(verbose_name="for round")),
                ("card", models.CharField(max_length=2, verbose_name="card")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="card_cuts",
                        to="tournaments.entry",
                    ),
                ),
            ],
            options={
                "verbose_name": "cut of the cards",
                "verbose_name_plural": "cuts of the cards",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entry", "round_number"), name="one_card_per_cut"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Penalty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=salad_league.core.ids.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                ("cut_round", models.PositiveSmallIntegerField(editable=False, null=True)),
                (
                    "points",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="points",
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        max_length=200,
                        validators=[salad_league.core.validation.printable],
                        verbose_name="reason",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="when"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="penalties",
                        to="tournaments.entry",
                    ),
                ),
            ],
            options={
                "verbose_name": "penalty",
                "verbose_name_plural": "penalties",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("points__gt", 0)), name="penalty_costs"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="seasonrevision",
            constraint=models.UniqueConstraint(
                fields=("season", "number"), name="one_season_revision"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                fields=("round", "number"), name="one_table_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(
                fields=("round", "entry"), name="one_place_per_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(
                fields=("table", "position"), name="one_entry_per_place"
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_season_final", True)),
                fields=("season",),
                name="one_final_per_season",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_round_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["seating", "draft"])),
                fields=("tournament",),
                name="one_draft_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="roomtable",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_room_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player"), name="one_entry_per_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "position"), name="entries_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="wish",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("apart_from", None), ("table_number__isnull", False)),
                    models.Q(
                        ("apart_from__gt", models.F("player")),
                        ("apart_from__isnull", False),
                        ("table_number", None),
                    ),
                    _connector="OR",
                ),
                name="wish_is_a_table_or_an_ordered_pair",
            ),
        ),
        migrations.AddConstraint(
            model_name="wish",
            constraint=models.UniqueConstraint(
                condition=models.Q(("apart_from", None)), fields=("player",), name="one_fixed_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="wish",
            constraint=models.UniqueConstraint(
                fields=("player", "apart_from"), name="one_wish_per_pair"
            ),
        ),
    ]
