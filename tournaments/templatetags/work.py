from django import template

from tournaments.queries.desk import draw_keeps_failing

register = template.Library()
register.filter(draw_keeps_failing)
