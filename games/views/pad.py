"""A score pad for anyone: no account and no club."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.forms.pad import PadForm
from games.services.codes import open_by_code
from games.services.pads import start_pad
from salad_league.core.errors import Refusal
from salad_league.core.forms import bind, refusals_into
from salad_league.core.limits import client_address


def new_pad(request: HttpRequest) -> HttpResponse:
    address, earlier = client_address(request), None
    if code := request.GET.get("again"):
        with suppress(Refusal):  # a wrong code gives a blank form, and counts as a guess
            earlier = open_by_code(code, address=address)
    form = bind(PadForm, request, again=earlier if earlier and not earlier.club else None)
    if form.is_valid():
        with refusals_into(form):
            return redirect(start_pad(form.chosen_rules(), form.names, address=address).table_path)
    return render(request, "table/pad.html", {"form": form})
