"""Writes amounts in templates."""

from django import template

from salad_league.clubs.models import Club
from tournaments.money.amounts import as_money
from tournaments.money.queries import prizes_have_changed, uses_money

register = template.Library()
register.filter(prizes_have_changed)
register.filter(uses_money)


@register.filter
def money(cents: int, club: Club) -> str:
    return as_money(cents, club.currency)


@register.filter
def negated(cents: int) -> int:
    return -cents
