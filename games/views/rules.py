from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.engine.decks import deck_for
from games.engine.presets import make_rules
from games.engine.rules import TABLE_SIZES, Rules
from games.engine.scoring import plain_total, value_in
from games.forms.rules import RulesForm
from games.models import Ruleset


def rules_page(request: HttpRequest) -> HttpResponse:
    form = RulesForm(request.GET if "rules" in request.GET else None)
    rules = form.chosen_rules() if form.is_valid() else make_rules()
    return _show(request, rules, form)


def ruleset_page(request: HttpRequest, digest: str) -> HttpResponse:
    return _show(request, get_object_or_404(Ruleset, digest=digest).rules, RulesForm())


def _show(request: HttpRequest, rules: Rules, form: RulesForm) -> HttpResponse:
    context = {
        "form": form,
        "rules": rules,
        "hands": [
            (hand, [(category, value_in(rules, hand, category)) for category in hand.categories])
            for hand in rules.hands
        ],
        "decks": [(deck_for(rules, size), plain_total(rules, size)) for size in TABLE_SIZES],
    }
    return render(request, "games/rules.html", context)
