"""The chooser in every page's footer."""

from django.conf import settings
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from salad_league.accounts.services import users
from salad_league.core.languages import Language


@require_POST
@csrf_exempt  # a token in the footer would make every page one browser's; its origin is checked
def choose_language(request: HttpRequest) -> HttpResponse:
    here = f"{request.scheme}://{request.get_host()}"
    if request.headers.get("Origin", here) not in (here, *settings.CSRF_TRUSTED_ORIGINS):
        raise PermissionDenied
    language, back = request.POST.get("language", ""), request.POST.get("back", "")
    if language not in Language.values:
        raise BadRequest("The language must be one of: " + ", ".join(Language.values))
    if request.user.is_authenticated:
        users.set_language(request.user, language)
    is_here = back.startswith("/") and back.isprintable()
    is_here = is_here and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = HttpResponseRedirect(back if is_here else reverse("home"))
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
