from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from salad_league.core.commands import DatabaseCommand
from salad_league.core.jobs import workers


class Command(DatabaseCommand):
    help = "Run a Celery worker and the sweep. Needs REDIS_URL. Several may run."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("REDIS_URL is not set. Without it, `serve` runs the worker itself.")
        connection.close()
        self.stdout.write("Working. Stop with Ctrl+C.")
        self.stdout.flush()
        workers.run_worker()
