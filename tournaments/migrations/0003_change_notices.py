from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from salad_league.core.ids import digest


def keep_confirmed_addresses(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An address that a guest has confirmed for one night is confirmed for that club."""
    database = schema_editor.connection.alias
    guests = apps.get_model("tournaments", "GuestContact").objects.using(database)
    mailboxes = apps.get_model("clubs", "Mailbox").objects.using(database)
    confirmed = guests.filter(confirmed=True).values_list("entry__tournament__club", "email")
    for club, address in set(confirmed):
        mailboxes.filter(club=club, digest=digest(address.lower())).update(confirmed=True)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_privacy_and_mail_limits"),
        ("tournaments", "0002_start_times"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="recent_changes",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.RunPython(keep_confirmed_addresses, migrations.RunPython.noop),
    ]
