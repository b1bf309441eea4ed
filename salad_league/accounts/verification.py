"""Ends earlier access to an account when its address is first proved.

Anyone can sign up under any address, so a password or token from before may be a stranger's.
Only a browser that has given the password keeps it.
"""

from typing import Any

from allauth.account import views as allauth_views
from allauth.account.forms import ResetPasswordKeyForm
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.signals import email_confirmed
from allauth.account.stages import EmailVerificationStage, LoginStageController
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext as _

from salad_league.accounts import services
from salad_league.accounts.forms import PasswordForm
from salad_league.accounts.models import User
from salad_league.accounts.views import sign_in
from salad_league.core.web.forms import bind, refusals_into


def confirm_email(request: HttpRequest, key: str) -> Any:
    """Confirms an address by its link. In another browser, it asks for a password too."""
    confirmation = EmailConfirmationHMAC.from_key(key)
    address = confirmation and confirmation.email_address
    if address and address.user.is_active and not _gave_password(request, address.user):
        return _confirm_with_password(request, address)
    return allauth_views.confirm_email(request, key=key)


@receiver(email_confirmed)
def end_earlier_access(request: HttpRequest, email_address: EmailAddress, **sent: Any) -> None:
    """Ends earlier access after allauth's other proofs, such as signing in by a code."""
    if not _gave_password(request, email_address.user):
        services.end_access(email_address.user)
        message = _("Any earlier password no longer works. You can set one on your account page.")
        messages.info(request, message)


class ResetForm(ResetPasswordKeyForm):  # type: ignore[misc]
    def save(self) -> None:
        services.reset_password(self.user, self.cleaned_data["password1"])


def _confirm_with_password(request: HttpRequest, address: EmailAddress) -> Any:
    form = bind(PasswordForm, request, initial={"name": address.user.name})
    if form.is_valid():
        with refusals_into(form):
            user = services.prove_address(address, **form.cleaned_data)
            messages.success(request, _("Your address is confirmed."))
            return sign_in(request, user)
    return render(request, "accounts/confirm.html", {"form": form, "email": address.email})


def _gave_password(request: HttpRequest, user: User) -> bool:
    waiting = LoginStageController.enter(request, EmailVerificationStage.key)
    return user in (request.user, waiting and waiting.login.user)
