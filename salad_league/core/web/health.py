"""Answers /livez (the process responds) and /healthz (scores can be entered)."""

from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from salad_league.core.backups import second_folder
from salad_league.core.db import disk
from salad_league.core.jobs import workers
from salad_league.core.web.middleware import Handler, plain


def probes(get_response: Handler) -> Handler:
    """Answers ahead of the host check and the redirect to HTTPS: probes come by any address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/livez":
            return plain("ok")
        if request.path != "/healthz":
            return get_response(request)
        try:
            if disk.refuses_writes():
                return plain("disk full", status=503)
            faults = degraded()
        except Error:
            return plain("database unreachable", status=503)
        lines = [f"{part}: {meaning}" for part, meaning in faults.items()]
        return plain("degraded" if faults else "ok", *lines)

    return middleware


def degraded() -> dict[str, str]:
    """Lists what is amiss without stopping the site. Raises if the database does not answer."""
    is_failing, faults = workers.failure_log().any_persistent(), {}
    if not workers.is_working():
        if settings.REDIS_URL and not _cache_answers():
            faults["redis"] = _("Redis does not answer. Pages and background work are slower.")
        else:
            faults["worker"] = _("No worker is running. Rounds, ratings and mail are waiting.")
    if disk.is_low():
        faults["disk"] = _("The disk is nearly full. Free some room, or scores will be refused.")
    if second_folder.problem():  # whose words name the folder, and anyone may read these
        faults["backups"] = _("Backups are not reaching the second folder.")
    if is_failing:
        faults["work"] = _("Some background work keeps failing. The admin lists it.")
    for name in settings.HEALTH_CHECKS:
        faults |= import_string(name)()
    return faults


def _cache_answers() -> bool:
    cache.set("health:probe", True, 10)
    return bool(cache.get("health:probe"))
