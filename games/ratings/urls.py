from django.urls import URLPattern, URLResolver, include, path

from games.ratings import api, views

in_club = [
    path("ratings/", views.rating_list, name="ratings"),
    path("ratings/all/", views.rating_list, {"everyone": True}, name="ratings-all"),
    path("ratings/system/", views.rating_system, name="rating-system"),
    path("ratings/system/preview/", views.settle_preview, name="rating-preview"),
    path("games/<key:game>/rated/", views.set_rated, name="game-rated"),
    path("games/<key:game>/ratings/<key:player>/", views.rating_change, name="rating-change"),
    path("players/<key:player>/opponents/", views.opponents, name="opponents"),
]

api_in_player = [
    path("ratings/", api.RatingHistory.as_view(), name="api-player-ratings"),
    path("opponents/", api.Opponents.as_view(), name="api-player-opponents"),
    path("hands/", api.HandCosts.as_view(), name="api-player-hands"),
]

api_in_club: list[URLPattern | URLResolver] = [
    path("ratings/", api.RatingList.as_view(), name="api-ratings"),
    path("ratings/status/", api.RatingStatus.as_view(), name="api-ratings-status"),
    path("ratings/rebuild/", api.Rebuild.as_view(), name="api-ratings-rebuild"),
    path("ratings/settings/", api.RatingSettings.as_view(), name="api-rating-settings"),
    path("ratings/previews/", api.PreviewList.as_view(), name="api-rating-previews"),
    path("ratings/previews/apply/", api.ApplyPreview.as_view(), name="api-rating-apply"),
    path("games/<key:game>/rated/", api.GameRated.as_view(), name="api-game-rated"),
    path("players/<key:player>/", include(api_in_player)),
]

urlpatterns = [
    path("clubs/<slug:slug>/", include(in_club)),
    path("api/v1/clubs/<slug:slug>/", include(api_in_club)),
]
