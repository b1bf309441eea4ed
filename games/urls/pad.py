from django.urls import path

from games.views import pad

urlpatterns = [
    path("pad/", pad.new_pad, name="pad"),
]
