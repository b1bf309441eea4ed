from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from allauth.account import views as allauth_views
from allauth.account.utils import perform_login
from allauth.mfa.utils import is_mfa_enabled
from allauth.socialaccount.adapter import get_adapter as get_provider_adapter
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from salad_league.accounts import queries, services
from salad_league.accounts.forms import NameForm, PasswordForm, TokenForm
from salad_league.accounts.idempotency import Answer, answer_once
from salad_league.accounts.models import User
from salad_league.core.ids import digest
from salad_league.core.web.forms import bind, refusals_into
from salad_league.core.web.languages import Language

View = Callable[[HttpRequest], HttpResponse]


def signed_in(request: HttpRequest) -> User:
    """Returns the user, in a view behind `login_required`."""
    return cast(User, request.user)


def sign_in(request: HttpRequest, user: User, next_url: str | None = None) -> Any:
    """Signs in someone who came by a link. It goes through allauth, which asks for their code."""
    if request.user.is_authenticated:
        auth.logout(request)
    return perform_login(request, user, email_verification="none", redirect_url=next_url)


def sent_once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Makes a form that adds something safe to send twice: it then leads where it led before."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        # The CSRF token is new on each load of a page, so with the fields it names one sending.
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, **arguments)
        key, response = digest(request.path + request.POST.urlencode()), None

        def write() -> Answer:
            nonlocal response
            response = view(request, **arguments)
            if getattr(response, "shows_secret", False):
                return Answer(302, {"location": request.path, "showed_secret": True})
            return Answer(response.status_code, {"location": response.get("Location")})

        with transaction.atomic():
            answer = answer_once("pages", key, key, write)
            transaction.set_rollback(answer.status != 302)  # a refused form may be sent again
        earlier = answer.body or {}
        if not response and earlier.get("showed_secret"):
            messages.info(request, _("That was made already, and cannot be shown a second time."))
        return response or HttpResponseRedirect(earlier["location"])

    return guarded


def shown_once(page: HttpResponse, secret: object) -> HttpResponse:
    """Tells `sent_once` that the page shows a new secret, so that a reload makes no other."""
    page.shows_secret = bool(secret)  # type: ignore[attr-defined]
    return page


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = bind(NameForm, request, initial={"name": user.name})
    if form.is_valid():
        with refusals_into(form):
            services.rename(user, form.cleaned_data["name"])
            messages.success(request, _("Your name is saved."))
            return redirect("account")
    providers = get_provider_adapter().list_providers(request)
    context = {"form": form, "has_mail": settings.MAIL_CONFIGURED, "providers": providers}
    return render(request, "accounts/account.html", context)


@never_cache
@sent_once
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    user, form, secret = signed_in(request), bind(TokenForm, request), ""
    if form.is_valid():
        with refusals_into(form):
            _token, secret = services.create_token(user, **form.cleaned_data)
            form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.api_tokens.order_by("pk")}
    return shown_once(render(request, "accounts/tokens.html", context), secret)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token: str) -> HttpResponse:
    services.revoke_token(get_object_or_404(signed_in(request).api_tokens, public_id=token))
    messages.success(request, _("That token no longer works."))
    return redirect("tokens")


@never_cache
def login_link(request: HttpRequest, secret: str) -> Any:
    """Shows a one-time link's form. Opening spends nothing, since chat programs preview links."""
    link = queries.find_login_link(secret)
    if link is None or link.user is None:
        return dead_link(request)
    form = bind(PasswordForm, request, initial={"name": link.user.name})
    if form.is_valid():
        with refusals_into(form):
            user = services.use_login_link(link, **form.cleaned_data)
            messages.success(request, _("Your password is set."))
            return sign_in(request, user)
    ends_factor = link.ends_second_factor and is_mfa_enabled(link.user)
    context = {"form": form, "email": link.user.email, "ends_second_factor": ends_factor}
    return render(request, "accounts/login_link.html", context)


def _needing_mail(view: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        if settings.MAIL_CONFIGURED:
            return view(request)
        return render(request, "accounts/no_mail.html")

    return guarded


change_email = _needing_mail(allauth_views.email)

reset_password = _needing_mail(allauth_views.password_reset)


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
        services.set_language(request.user, language)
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
