from django.urls import path

from tournaments.computer import views

urlpatterns = [
    path("computer/", views.computer, name="computer"),
    path("computer/phones/", views.phones, name="computer-phones"),
    path("computer/back-up/", views.back_up, name="computer-back-up"),
    path("computer/backups/", views.backups, name="computer-backups"),
    path("computer/backups/download/", views.download, name="computer-download"),
    path("computer/stop/", views.stop, name="computer-stop"),
    path("computer/way-in/", views.way_in, name="computer-way-in"),
    path("setup/<key:secret>/backup/", views.come_back, name="setup-from-backup"),
]
