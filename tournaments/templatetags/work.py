from django import template

from tournaments.queries.work import draw_keeps_failing

register = template.Library()
register.filter(draw_keeps_failing)
