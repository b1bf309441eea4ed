from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from salad_league.accounts.queries import find_setup_link
from salad_league.accounts.views import dead_link, signed_in
from salad_league.clubs.models import Club
from salad_league.core import addresses
from salad_league.core.backups import copies, files, second_folder
from salad_league.core.serving import control
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from salad_league.core.web.request_limits import takes_uploads_if
from tournaments.computer import queries, services
from tournaments.computer.forms import ComeBackForm, SecondFolderForm, UploadForm, WayInForm

View = Callable[..., HttpResponseBase]


def for_operators(view: View) -> View:
    """Admits the operators of an embedded site."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if connection.vendor != "sqlite":
            raise Http404
        if not signed_in(request).is_superuser:
            raise PermissionDenied
        return view(request, **arguments)

    return never_cache(login_required(guarded))


@for_operators
def computer(request: HttpRequest) -> HttpResponse:
    form = bind(SecondFolderForm, request, initial={"folder": second_folder.folder()})
    if form.is_valid():
        with refusals_into(form):
            second_folder.choose(form.cleaned_data["folder"])
            if not second_folder.problem():
                messages.success(request, _("The second folder is saved."))
            return redirect("computer")
    starter, running = control.starter(), control.current
    while starter and starter.notes:
        messages.add_message(request, *starter.notes.pop(0))
    is_open = bool(running and running.is_open_to_phones)
    context = {
        "form": form,
        "can_restart": starter is not None,
        "is_open": is_open,
        "reachable": addresses.reachable_by_phones(),
        "address": addresses.absolute_url("/"),
        "others": addresses.lan_addresses()[1:] if is_open and not settings.SITE_URL else [],
        "latest": next(iter(files.stored()), None),
        "second_folder": second_folder.folder(),
        "folder_is_set": bool(settings.BACKUP_DIR),
        "data_folder": settings.DATA_DIR,
        "time_zone": _time_zone(),
    }
    return render(request, "computer/computer.html", context)


@require_POST
@for_operators
def phones(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        if "address" in request.POST:
            services.use_address(request.POST["address"])
        else:
            services.let_phones_in(request.POST.get("phones") == "in")
            return _restarting(request)
    return redirect("computer")


@require_POST
@for_operators
def back_up(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        copies.back_up(files.Reason.MANUAL)
        messages.success(request, _("The backup is made."))
    return redirect("computer")


@for_operators
def backups(request: HttpRequest) -> HttpResponse:
    """Lists the backups, and goes back to one of them or to an uploaded one."""
    form = UploadForm()
    if "backup" in request.POST:
        with refusals_as_messages(request):
            services.go_back(_backup(request.POST["backup"]).path)
            return _restarting(request)
        return redirect("computer-backups")
    if request.method == "POST" and (form := UploadForm(request.POST, request.FILES)).is_valid():
        with refusals_into(form):
            services.go_back_to_upload(form.cleaned_data["file"])
            return _restarting(request)
    context = {
        "form": form,
        "backups": queries.backups().values(),
        "can_restart": control.starter() is not None,
        "time_zone": _time_zone(),
    }
    return render(request, "computer/backups.html", context)


@require_safe
@for_operators
def download(request: HttpRequest) -> FileResponse:
    path = _backup(request.GET.get("backup", "")).path
    return FileResponse(path.open("rb"), as_attachment=True, content_type="application/vnd.sqlite3")


@require_POST
@for_operators
def stop(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        control.stop()
        return render(request, "computer/stopped.html")
    return redirect("computer")


@never_cache
def way_in(request: HttpRequest) -> HttpResponse:
    if not control.seems_at_the_computer(request):
        raise Http404
    form, is_sent = bind(WayInForm, request), False
    if form.is_valid():
        with refusals_into(form):
            services.open_way_in(form.cleaned_data["email"])
            is_sent = True
    return render(request, "computer/way_in.html", {"form": form, "is_sent": is_sent})


def _may_come_back(secret: str) -> bool:
    return connection.vendor == "sqlite" and find_setup_link(secret) is not None


@takes_uploads_if(_may_come_back)
@never_cache
def come_back(request: HttpRequest, secret: str) -> HttpResponse:
    """Brings a site back on a new machine, for whoever holds the link that would set it up."""
    if not _may_come_back(secret):
        return dead_link(request)
    form = bind(ComeBackForm, request, files=request.FILES or None)
    if form.is_valid():
        with refusals_into(form):
            if form.cleaned_data["file"]:
                services.go_back_to_upload(form.cleaned_data["file"])
            else:
                services.come_back_from(form.cleaned_data["folder"])
            return _restarting(request)
    return render(request, "computer/come_back.html", {"form": form})


def _backup(name: str) -> files.Backup:
    if backup := queries.backups().get(name):
        return backup
    raise Http404


def _restarting(request: HttpRequest) -> HttpResponse:
    return render(request, "computer/restarting.html")


def _time_zone() -> str:
    """Returns the newest club's zone, since a laptop is where its club is."""
    return Club.objects.order_by("pk").values_list("time_zone", flat=True).last() or "UTC"
