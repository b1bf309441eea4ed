from django import template

from tournaments.rounds.queries.clock import clock_of

register = template.Library()
register.simple_tag(clock_of)
