from django.urls import path

from games.scoring.views import phone

urlpatterns = [
    path("pad/", phone.new_pad, name="pad"),
]
