"""Rules in plain words."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.engine.presets import is_preset, make_rules
from games.engine.rules import Rules
from games.engine.statement import state_rules
from games.forms.rules import RulesForm
from games.models import Ruleset


def rules_page(request: HttpRequest) -> HttpResponse:
    form = RulesForm(request.GET if "rules" in request.GET else None)
    return _show(request, form.chosen_rules() if form.is_valid() else make_rules(), form)


def ruleset_page(request: HttpRequest, digest: str) -> HttpResponse:
    """Open to whoever has the address: a ruleset belongs to no club, and names none."""
    rules = get_object_or_404(Ruleset, digest=digest).rules
    form = RulesForm(initial=RulesForm.initial_for(rules)) if is_preset(rules) else None
    return _show(request, rules, form)


def _show(request: HttpRequest, rules: Rules, form: RulesForm | None) -> HttpResponse:
    context = {"rules": state_rules(rules), "house": not is_preset(rules), "form": form}
    return render(request, "games/rules.html", context)
