from django.urls import include, path

from games.scoring.api import phone

by_code = [
    path("", phone.Sheet.as_view(), name="api-sheet"),
    path("hands/<number:hand>/", phone.SheetHand.as_view(), name="api-sheet-hand"),
    path("confirm/", phone.SheetConfirm.as_view(), name="api-sheet-confirm"),
    path("disputes/", phone.SheetDisputes.as_view(), name="api-sheet-disputes"),
    path("disputes/<key:dispute>/settle/", phone.SheetSettle.as_view(), name="api-sheet-settle"),
]

urlpatterns = [path("sheets/<key:code>/", include(by_code))]
