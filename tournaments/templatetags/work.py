from django import template

from tournaments.rounds.queries.progress import draw_keeps_failing

register = template.Library()
register.filter(draw_keeps_failing)
