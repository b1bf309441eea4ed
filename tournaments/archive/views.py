from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from tournaments.archive.format.container import MEDIA_TYPE
from tournaments.archive.services.exporting import archive_file, file_name
from tournaments.exports.queries import is_large


@require_safe
@club_page(Role.OWNER)
def about(request: HttpRequest, access: Access) -> HttpResponse:
    context = {"file": file_name(access.club), "is_large": is_large(access.club)}
    return show(request, access, "archive/archive.html", **context)


@never_cache
@require_safe
@club_page(Role.OWNER)
def download(request: HttpRequest, access: Access) -> HttpResponse:
    file, name = archive_file(access.club), file_name(access.club)
    return FileResponse(file, as_attachment=True, filename=name, content_type=MEDIA_TYPE)  # type: ignore[return-value]
