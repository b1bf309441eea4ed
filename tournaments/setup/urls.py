from django.urls import path

from tournaments.setup import views

urlpatterns = [
    path("setup/<key:secret>/", views.first_start, name="setup"),
]
