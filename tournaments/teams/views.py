"""Shows the table of teams, for a night and for a season."""

from django.http import HttpResponse

from tournaments.common.views import Visit, results_page
from tournaments.groups.selection import Selection, selected
from tournaments.seasons.queries.table import official_table
from tournaments.seasons.views.base import SeasonVisit, season_page
from tournaments.teams.queries import team_table


@results_page()
def night_teams(visit: Visit) -> HttpResponse:
    night = visit.tournament
    asked = Selection(net=selected(visit.request, night).net)
    table, net = team_table(night, net=asked.net), night.is_net(asked.net)
    return visit.show("teams/night.html", team_table=table, net=net, query=asked.query)


@season_page()
def season_teams(visit: SeasonVisit) -> HttpResponse:
    table = official_table(visit.season)
    return visit.show("teams/season.html", team_table=table.teams, table=table)
