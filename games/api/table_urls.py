from django.urls import include, path

from games.api import tables

by_code = [
    path("", tables.Sheet.as_view(), name="api-sheet"),
    path("hands/<number:hand>/", tables.SheetHand.as_view(), name="api-sheet-hand"),
    path("confirm/", tables.SheetConfirm.as_view(), name="api-sheet-confirm"),
    path("disputes/", tables.SheetDisputes.as_view(), name="api-sheet-disputes"),
    path("disputes/<key:dispute>/settle/", tables.SheetSettle.as_view(), name="api-sheet-settle"),
]

urlpatterns = [path("sheets/<key:code>/", include(by_code))]
