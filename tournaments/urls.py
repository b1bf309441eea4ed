from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.standings.urls")),
    path("", include("tournaments.notifications.urls")),
    path("", include("tournaments.calendars.urls")),
    path("", include("tournaments.room.urls")),
    path("", include("tournaments.lifecycle.urls")),
    path("", include("tournaments.entries.urls")),
    path("", include("tournaments.regulars.urls")),
    path("", include("tournaments.news.urls")),
    path("", include("tournaments.rounds.urls")),
    path("", include("tournaments.seasons.urls")),
    path("", include("tournaments.money.urls")),
    path("", include("tournaments.desk.urls")),
    path("", include("tournaments.projector.urls")),
    path("", include("tournaments.printing.urls")),
    path("", include("tournaments.players.urls")),
    path("", include("tournaments.privacy.urls")),
    path("", include("tournaments.archive.urls")),
    path("", include("tournaments.spreadsheets.urls")),
    path("", include("tournaments.home.urls")),
    path("", include("tournaments.setup.urls")),
]
