"""Names a failure of the database for whoever met it, and keeps what they typed."""

import logging

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from salad_league.core.db import disk
from salad_league.core.errors import Conflict, Refusal, Unavailable

logger = logging.getLogger(__name__)

_FOREIGN_KEY_VIOLATION = {"23503", "SQLITE_CONSTRAINT_FOREIGNKEY"}


def explain(failure: Exception) -> Refusal | None:
    """Words a failure of the database for the user. Returns None for any other failure."""
    if _breaks_a_reference(failure):  # one request deleted a row while another wrote about it
        message = _("That was not saved, because something has just changed. Look again.")
        return Conflict("changed_meanwhile", message)
    if not isinstance(failure, OperationalError):
        return None
    if not disk.is_full(failure):
        return Unavailable("unavailable", _("The database did not answer. Try again."))
    disk.note_refusal()
    message = _(
        "That was not saved. The disk may be full. Free some room on the computer that runs "
        "Salad League, or tell whoever looks after it. Then try again."
    )
    return Unavailable("disk_full", message)


def _breaks_a_reference(failure: Exception) -> bool:
    codes = {getattr(failure.__cause__, name, "") for name in ("sqlstate", "sqlite_errorname")}
    return not codes.isdisjoint(_FOREIGN_KEY_VIOLATION)


class DatabaseErrorMiddleware(MiddlewareMixin):
    """Answers with a page that can send the form again, or for a script with the API's JSON."""

    def process_exception(self, request: HttpRequest, failure: Exception) -> HttpResponse | None:
        if (refusal := explain(failure)) is None:
            return None
        logger.error("A request failed", exc_info=failure)
        if "HX-Request" in request.headers or request.content_type == "application/json":
            return JsonResponse({"error": refusal.as_data()}, status=refusal.status)
        typed = [(name, value) for name, values in request.POST.lists() for value in values]
        has_password = any("password" in name for name, _value in typed)
        can_resend = isinstance(refusal, Unavailable) and not (request.FILES or has_password)
        context = {"message": refusal.message, "typed": typed if can_resend else []}
        # Without the request, so that drawing it asks the database nothing.
        page = render_to_string("503.html", context)
        return HttpResponse(page, status=refusal.status, headers={"Cache-Control": "no-store"})
