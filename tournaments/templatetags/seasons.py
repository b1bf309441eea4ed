from django import template

from tournaments.seasons.queries.seasons import best_nights_warning

register = template.Library()
register.simple_tag(best_nights_warning)
