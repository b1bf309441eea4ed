"""Shows any rules in plain words, and lists, edits and previews a club's house rules."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.engine.presets import is_preset, make_rules
from games.engine.rules import Rules
from games.engine.statement import state_rules
from games.house_rules import services
from games.house_rules.forms.choice import RulesForm
from games.house_rules.forms.draft import Draft
from games.house_rules.forms.editor import HouseRulesForm
from games.house_rules.queries import house_rules_of
from games.models import HouseRules, Ruleset
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import refusals_into

SIZES_ACROSS = 5  # as many as fit a phone


@club_page()
def house_rules_list(request: HttpRequest, access: Access) -> HttpResponse:
    return show(
        request,
        access,
        "house_rules/list.html",
        rows=house_rules_of(access.club),
        most=services.MAX_HOUSE_RULES,
        form=RulesForm(club=access.club),
    )


@club_page(Role.ORGANISER)
def house_rules_new(request: HttpRequest, access: Access) -> HttpResponse:
    """Opens the editor on the rules that the query names, as a `RulesForm` names them."""
    choice = RulesForm({"deck": "standard", **request.GET.dict()}, club=access.club)
    start = choice.chosen_rules() if choice.is_valid() else make_rules()

    def save(rules: Rules, seen: str) -> HouseRules:
        return services.create_house_rules(access.club, rules, by=access.user)

    return _editor(request, access, replace(start, name=""), save)


@club_page(Role.ORGANISER)
def house_rules_edit(request: HttpRequest, access: Access, house: str) -> HttpResponse:
    found = get_object_or_404(access.club.house_rules, public_id=house)

    def save(rules: Rules, seen: str) -> HouseRules:
        return services.update_house_rules(found, rules, seen=seen, by=access.user)

    return _editor(request, access, found.ruleset.rules, save, found)


@require_POST
@club_page(Role.ORGANISER)
def house_rules_delete(request: HttpRequest, access: Access, house: str) -> HttpResponse:
    found = get_object_or_404(access.club.house_rules, public_id=house)
    services.delete_house_rules(found, by=access.user)
    messages.success(request, _("Deleted %(name)s.") % {"name": found})
    return redirect("house-rules", access.club.slug)


@require_POST
@club_page(Role.ORGANISER)
def house_rules_preview(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "house_rules/_live.html", _preview_of(Draft(request.POST)))


def _editor(
    request: HttpRequest,
    access: Access,
    start: Rules,
    save: Callable[[Rules, str], HouseRules],
    house: HouseRules | None = None,
) -> HttpResponse:
    posted, button = request.method == "POST", request.POST.get("press")
    draft = Draft(request.POST) if posted else Draft.of(start)
    focus = draft.press(button) if button else ""
    form = HouseRulesForm(draft, check=posted and not button)
    if button and request.headers.get("HX-Request"):
        response = render(request, "house_rules/_parts.html", {"form": form, "focus": focus})
        response["HX-Trigger-After-Settle"] = "rearranged"
        return response
    if form.is_valid():
        with refusals_into(form):
            saved = save(form.rules(start), form.cleaned_data["seen"])
            messages.success(request, _("Saved %(name)s.") % {"name": saved})
            return redirect("house-rules", access.club.slug)
    # Once told of someone else's change, saving again replaces it.
    stale = form.has_error("__all__", "stale")
    seen = house.ruleset.digest if house and (stale or not posted) else draft.typed.get("seen", "")
    context = {"form": form, "focus": focus, "house": house, "seen": seen, "stale": stale}
    return show(request, access, "house_rules/editor.html", **context, **_preview_of(draft))


def _preview_of(draft: Draft) -> dict[str, object]:
    unnamed = Draft(draft.typed)
    unnamed.typed["name"] = "-"  # the totals do not wait for a name
    form = HouseRulesForm(unnamed, check=True)
    if form.is_valid():
        with refusals_into(form):
            stated = state_rules(services.checked(form.rules(make_rules())))
            starts = range(0, len(stated.tables), SIZES_ACROSS)
            groups = [stated.tables[at : at + SIZES_ACROSS] for at in starts]
            sheets = [
                (tables, zip(stated.hands, *(each.hand_totals for each in tables), strict=True))
                for tables in groups
            ]
            return {"previewed": form, "sheets": sheets}
    return {"previewed": form, "faults": form.faults()}


def rules_page(request: HttpRequest) -> HttpResponse:
    form = RulesForm(request.GET if "rules" in request.GET else None)
    return _show_rules(request, form.chosen_rules() if form.is_valid() else make_rules(), form)


def ruleset_page(request: HttpRequest, digest: str) -> HttpResponse:
    """Shows a ruleset to whoever has the address, since it belongs to no club and names none."""
    rules = get_object_or_404(Ruleset, digest=digest).rules
    form = RulesForm(initial=RulesForm.initial_for(rules)) if is_preset(rules) else None
    return _show_rules(request, rules, form)


def _show_rules(request: HttpRequest, rules: Rules, form: RulesForm | None) -> HttpResponse:
    context = {"rules": state_rules(rules), "house": not is_preset(rules), "form": form}
    return render(request, "house_rules/rules.html", context)
