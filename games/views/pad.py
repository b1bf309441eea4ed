"""A score pad for anyone: no account and no club."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.forms.pad import PadForm
from games.queries.table import find_by_code
from games.services.pads import start_pad
from salad_league.core.forms import bind, refusals_into


def new_pad(request: HttpRequest) -> HttpResponse:
    earlier = find_by_code(request.GET.get("again", ""))
    form = bind(PadForm, request, again=earlier if earlier and not earlier.club else None)
    if form.is_valid():
        with refusals_into(form):
            address = request.META.get("REMOTE_ADDR", "")
            return redirect(start_pad(form.chosen_rules(), form.names, address=address).table_path)
    return render(request, "table/pad.html", {"form": form})
