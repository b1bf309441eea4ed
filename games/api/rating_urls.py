from django.urls import include, path

from games.profiles import api as profile
from games.ratings import api as ratings

of_player = [
    path("profile/", profile.Profile.as_view(), name="api-player-profile"),
    path("ratings/", ratings.RatingHistory.as_view(), name="api-player-ratings"),
    path("opponents/", ratings.Opponents.as_view(), name="api-player-opponents"),
    path("hands/", ratings.HandCosts.as_view(), name="api-player-hands"),
]

# Inside a club.
urlpatterns = [
    path("ratings/", ratings.RatingList.as_view(), name="api-ratings"),
    path("ratings/status/", ratings.RatingStatus.as_view(), name="api-ratings-status"),
    path("ratings/rebuild/", ratings.Rebuild.as_view(), name="api-ratings-rebuild"),
    path("ratings/settings/", ratings.RatingSettings.as_view(), name="api-rating-settings"),
    path("ratings/previews/", ratings.PreviewList.as_view(), name="api-rating-previews"),
    path("ratings/previews/apply/", ratings.ApplyPreview.as_view(), name="api-rating-apply"),
    path("games/<key:game>/rated/", ratings.GameRated.as_view(), name="api-game-rated"),
    path("players/<key:player>/", include(of_player)),
]
