from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def trust_existing_clubs(apps: Any, schema_editor: object) -> None:
    apps.get_model("clubs", "Club").objects.update(is_trusted=True)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_versions_for_caches"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="is_indexed",
            field=models.BooleanField(
                default=False,
                help_text="A search for a player's name could then find their results.",
                verbose_name="let search engines list the club's pages",
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="is_trusted",
            field=models.BooleanField(
                default=False,
                help_text="Until an operator ticks this, the club sends only a few letters a day.",
                verbose_name="trusted with mail",
            ),
        ),
        migrations.AddField(
            model_name="letter",
            name="account",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="letters",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="mailbox",
            name="confirmed",
            field=models.BooleanField(default=False, verbose_name="address confirmed"),
        ),
        migrations.AlterField(
            model_name="letter",
            name="mailbox",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="letters",
                to="clubs.mailbox",
            ),
        ),
        migrations.AlterField(
            model_name="letter",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="letters",
                to="clubs.player",
            ),
        ),
        migrations.CreateModel(
            name="MailCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("allowance", models.CharField(max_length=80)),
                ("letters", models.PositiveIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("day", "allowance"), name="one_count_per_allowance"
                    )
                ],
            },
        ),
        migrations.RunPython(trust_existing_clubs, migrations.RunPython.noop),
    ]
