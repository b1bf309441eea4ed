import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def read_waiting_files_again(apps: Apps, schema_editor: object) -> None:
    """A preview is kept as it was written, and an older one lacks what the page shows."""
    waiting = apps.get_model("tournaments", "Import").objects.filter(status="preview")
    waiting.update(status="reading", version=models.F("version") + 1)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_privacy_and_mail_limits"),
        ("tournaments", "0003_change_notices"),
    ]

    operations = [
        migrations.RunPython(read_waiting_files_again, migrations.RunPython.noop),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name in the file")),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="tournaments.import",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="clubs.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "remembered name",
            },
        ),
    ]
