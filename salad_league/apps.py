from django.apps import AppConfig
from django.utils.translation import gettext

from salad_league.core.i18n import use_translator
from salad_league.core.web import converters


class SaladLeagueConfig(AppConfig):
    """Holds the static files, the template tags and the commands that run the site."""

    name = "salad_league"

    def ready(self) -> None:
        from salad_league import celery  # noqa: F401 (makes it Celery's default app)

        converters.register()
        use_translator(gettext)
