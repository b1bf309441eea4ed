import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.game
import salad_league.core.ids
import salad_league.core.validation


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DealSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deals", models.JSONField(editable=False)),
                ("shared", models.BooleanField(default=False, verbose_name="duplicate")),
            ],
        ),
        migrations.CreateModel(
            name="Game",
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
                    "code",
                    models.CharField(
                        default=games.models.game.new_code,
                        editable=False,
                        max_length=10,
                        unique=True,
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("recorded", "Played with cards"),
                            ("imported", "Imported"),
                            ("online", "Played online"),
                        ],
                        default="recorded",
                        max_length=16,
                        verbose_name="mode",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Being played"),
                            ("submitted", "To be confirmed"),
                            ("confirmed", "Confirmed"),
                            ("void", "Void"),
                        ],
                        default="playing",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0, verbose_name="version")),
                ("played_on", models.DateField(verbose_name="date played")),
                (
                    "number",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="number"),
                ),
                (
                    "rated",
                    models.BooleanField(
                        db_default=True, default=True, verbose_name="counts for the ratings"
                    ),
                ),
                ("label", models.CharField(blank=True, max_length=100, verbose_name="label")),
                ("tournament_key", models.CharField(blank=True, max_length=12)),
                ("round_number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("table_number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("import_key", models.CharField(blank=True, max_length=64)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                (
                    "club",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
            },
        ),
        migrations.CreateModel(
            name="Ruleset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("data", models.JSONField()),
            ],
            options={
                "verbose_name": "ruleset",
            },
        ),
        migrations.CreateModel(
            name="OnlineGame",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="online",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("plays", models.TextField(blank=True, editable=False)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "clock",
                    models.PositiveIntegerField(
                        blank=True, null=True, verbose_name="seconds for a turn"
                    ),
                ),
                ("waiting", models.BooleanField(default=False, verbose_name="waiting for friends")),
                (
                    "touched",
                    models.BooleanField(default=False, verbose_name="a person has played a card"),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        blank=True, db_index=True, null=True, verbose_name="next card due"
                    ),
                ),
                ("timed_out", models.JSONField(default=list)),
                ("missed", models.JSONField(default=list)),
                (
                    "moved_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="last card"
                    ),
                ),
                (
                    "deal_set",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="games.dealset",
                    ),
                ),
            ],
            options={
                "verbose_name": "online game",
            },
        ),
        migrations.CreateModel(
            name="RatedGame",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="step",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("played_on", models.DateField()),
                ("number", models.PositiveIntegerField()),
                ("games", models.PositiveIntegerField()),
                ("score_variance", models.FloatField()),
                ("level", models.FloatField()),
                (
                    "system",
                    models.CharField(choices=[("salad", "Salad"), ("elo", "Elo")], max_length=16),
                ),
                ("size", models.PositiveSmallIntegerField()),
                ("mean_score", models.FloatField()),
                ("strength", models.FloatField()),
                ("recentring", models.FloatField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Dispute",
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
                        choices=[
                            ("conflict", "Two versions of a hand"),
                            ("late", "Arrived after the result was settled"),
                            ("objection", "A player disputes the result"),
                        ],
                        max_length=16,
                        verbose_name="kind",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("dismissed", "Set aside"),
                        ],
                        default="open",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                (
                    "hand",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="hand"),
                ),
                ("writing", models.JSONField(blank=True, null=True, verbose_name="as written")),
                (
                    "points",
                    models.JSONField(blank=True, null=True, verbose_name="points in seat order"),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True,
                        max_length=500,
                        validators=[salad_league.core.validation.printable],
                        verbose_name="note",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="clubs.player",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="disputes",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name": "dispute",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Ladder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "system",
                    models.CharField(
                        choices=[("salad", "Salad"), ("elo", "Elo")],
                        default="salad",
                        max_length=16,
                        verbose_name="system",
                    ),
                ),
                ("k", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="K")),
                ("scale", models.FloatField(blank=True, null=True, verbose_name="scale")),
                (
                    "gap",
                    models.BooleanField(
                        blank=True, null=True, verbose_name="newcomers start below the centre"
                    ),
                ),
                (
                    "last_number",
                    models.PositiveIntegerField(default=0, verbose_name="games numbered"),
                ),
                (
                    "stale_on",
                    models.DateField(blank=True, null=True, verbose_name="out of date from"),
                ),
                ("stale_number", models.PositiveIntegerField(default=0)),
                ("midway", models.BooleanField(default=False)),
                (
                    "club",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ladder",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "verbose_name": "ladder",
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating", models.FloatField(verbose_name="rating")),
                ("variance", models.FloatField(verbose_name="variance")),
                ("games", models.PositiveIntegerField(verbose_name="games")),
                ("last_played", models.DateField(verbose_name="last played")),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating",
                        to="clubs.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating",
            },
        ),
        migrations.CreateModel(
            name="RatingPreview",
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
                    "system",
                    models.CharField(
                        choices=[("salad", "Salad"), ("elo", "Elo")],
                        default="salad",
                        max_length=16,
                        verbose_name="system",
                    ),
                ),
                ("k", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="K")),
                ("scale", models.FloatField(blank=True, null=True, verbose_name="scale")),
                (
                    "gap",
                    models.BooleanField(
                        blank=True, null=True, verbose_name="newcomers start below the centre"
                    ),
                ),
                (
                    "fit",
                    models.BooleanField(
                        default=False, verbose_name="settings fitted to past games"
                    ),
                ),
                ("ready", models.BooleanField(default=False, verbose_name="ready")),
                ("games", models.PositiveIntegerField(default=0, verbose_name="games")),
                ("loss_now", models.FloatField(blank=True, null=True, verbose_name="log-loss now")),
                (
                    "loss",
                    models.FloatField(
                        blank=True, null=True, verbose_name="log-loss with these settings"
                    ),
                ),
                ("ratings", models.JSONField(default=list)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                (
                    "club",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating preview",
            },
        ),
        migrations.CreateModel(
            name="HouseRules",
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
                    "changed_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="changed"),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="house_rules",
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
                "verbose_name": "house rules",
                "verbose_name_plural": "house rules",
            },
        ),
        migrations.AddField(
            model_name="game",
            name="ruleset",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.ruleset",
            ),
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(verbose_name="seat")),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        db_default="",
                        max_length=80,
                        validators=[salad_league.core.validation.printable],
                        verbose_name="name",
                    ),
                ),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=[("random", "Random"), ("medium", "Medium"), ("strong", "Strong")],
                        db_default="",
                        default="",
                        max_length=16,
                        verbose_name="bot",
                    ),
                ),
                (
                    "ranked",
                    models.BooleanField(db_default=True, default=True, verbose_name="ranked"),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="clubs.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="SeatKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("key", models.CharField(db_index=True, max_length=80)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keys",
                        to="games.onlinegame",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(verbose_name="seat")),
                ("mistakes", models.JSONField(editable=False, null=True)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="asked for"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="games.onlinegame",
                    ),
                ),
            ],
            options={
                "verbose_name": "review",
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating", models.FloatField(verbose_name="rating")),
                ("variance", models.FloatField(verbose_name="variance")),
                ("games", models.PositiveIntegerField(verbose_name="games")),
                ("score", models.IntegerField(verbose_name="total")),
                ("before", models.FloatField(verbose_name="before")),
                ("performance", models.FloatField(verbose_name="performance")),
                ("expected", models.FloatField(verbose_name="expected")),
                ("weight", models.FloatField(verbose_name="weight")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to="clubs.player",
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="games.ratedgame",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating change",
            },
        ),
        migrations.CreateModel(
            name="GameEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveIntegerField(verbose_name="sequence")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("hand", "Hand recorded"),
                            ("cleared", "Hand rubbed out"),
                            ("submitted", "Result sent in"),
                            ("result", "Result confirmed"),
                            ("void", "Game declared void"),
                            ("reseated", "Seats corrected"),
                            ("disputed", "Dispute raised"),
                            ("settled", "Dispute settled"),
                            ("online", "Put online"),
                            ("offline", "Put back on paper"),
                        ],
                        max_length=16,
                        verbose_name="kind",
                    ),
                ),
                ("data", models.JSONField(default=dict, verbose_name="details")),
                ("reason", models.CharField(blank=True, max_length=500, verbose_name="reason")),
                ("request_key", models.CharField(blank=True, max_length=80)),
                ("at_table", models.BooleanField(default=False, verbose_name="from the table")),
                ("device", models.CharField(blank=True, max_length=64)),
                (
                    "own_game",
                    models.BooleanField(
                        default=False, verbose_name="by an organiser who played in it"
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="clubs.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "event",
                "ordering": ["sequence"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "sequence"), name="one_event_per_sequence"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("request_key", ""), _negated=True),
                        fields=("game", "request_key"),
                        name="one_event_per_request",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField(verbose_name="revision")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("submitted", "To be confirmed"),
                            ("confirmed", "Confirmed"),
                            ("superseded", "Superseded"),
                        ],
                        default="confirmed",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("totals", models.JSONField(verbose_name="totals in seat order")),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("counts", "Counted hand by hand"),
                            ("points", "Points hand by hand"),
                            ("totals", "Totals only"),
                            ("import", "Imported totals"),
                        ],
                        max_length=16,
                        verbose_name="source",
                    ),
                ),
                (
                    "overruled",
                    models.BooleanField(default=False, verbose_name="a check was overruled"),
                ),
                ("reason", models.CharField(blank=True, max_length=500, verbose_name="reason")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                (
                    "entered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name": "result",
                "ordering": ["revision"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "revision"), name="one_result_per_revision"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status", "superseded"), _negated=True),
                        fields=("game",),
                        name="one_standing_result",
                    ),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["club", "played_on", "number"], name="games_as_played"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                fields=("club", "number"), name="one_game_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("import_key", ""), _negated=True),
                fields=("club", "import_key"),
                name="imported_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "confirmed"), _negated=True),
                    ("number__isnull", False),
                    ("club", None),
                    _connector="OR",
                ),
                name="confirmed_game_has_number",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("game", "position"), name="one_player_per_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("game", "player"), name="one_seat_per_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("player__isnull", False),
                    models.Q(("name", ""), _negated=True),
                    models.Q(("bot", ""), _negated=True),
                    _connector="OR",
                ),
                name="seat_holds_someone",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("bot", ""), models.Q(("player", None), ("ranked", False)), _connector="OR"
                ),
                name="bot_takes_no_rank",
            ),
        ),
        migrations.AddConstraint(
            model_name="seatkey",
            constraint=models.UniqueConstraint(fields=("table", "key"), name="one_seat_per_key"),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("mistakes__isnull", True)), fields=["id"], name="reviews_to_do"
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(
                fields=("table", "position"), name="one_review_per_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(
                fields=("player", "games"), name="one_change_per_game_played"
            ),
        ),
        migrations.AddIndex(
            model_name="ratedgame",
            index=models.Index(fields=["club", "played_on", "number"], name="rated_as_played"),
        ),
    ]
