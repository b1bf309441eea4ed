from django.urls import path

from games.views import table

urlpatterns = [
    path("pad/", table.new_pad, name="pad"),
]
