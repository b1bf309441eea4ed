import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_versions_for_caches"),
        ("games", "0002_versions_for_caches"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="ratedgame",
            name="rated_as_played",
        ),
        # With a default, the column can be put back on a table that has rows.
        migrations.AlterField(
            model_name="ratedgame", name="number", field=models.PositiveIntegerField(default=0)
        ),
        migrations.RemoveField(
            model_name="ratedgame",
            name="number",
        ),
        migrations.AddField(
            model_name="game",
            name="start_time",
            field=models.TimeField(
                db_default=datetime.time(0, 0),
                default=datetime.time(0, 0),
                verbose_name="start time",
            ),
        ),
        migrations.AddField(
            model_name="ladder",
            name="stale_round",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="ladder",
            name="stale_time",
            field=models.TimeField(db_default=datetime.time(0, 0), default=datetime.time(0, 0)),
        ),
        migrations.AddIndex(
            model_name="ratedgame",
            index=models.Index(fields=["club", "played_on", "games"], name="rated_in_order"),
        ),
    ]
