from django.urls import path

from games.ratings import views as ratings

# Inside a club.
urlpatterns = [
    path("ratings/", ratings.rating_list, name="ratings"),
    path("ratings/all/", ratings.rating_list, {"everyone": True}, name="ratings-all"),
    path("ratings/system/", ratings.rating_system, name="rating-system"),
    path("ratings/system/preview/", ratings.settle_preview, name="rating-preview"),
    path("games/<key:game>/rated/", ratings.set_rated, name="game-rated"),
    path("games/<key:game>/ratings/<key:player>/", ratings.rating_change, name="rating-change"),
    path("players/<key:player>/opponents/", ratings.opponents, name="opponents"),
]
