"""Serves Django as WSGI behind an ASGI server, for a third of the CPU of its ASGI handler."""

import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from salad_league.core.live.coalescing import RequestCoalescer
from salad_league.core.live.stream import LiveStreams
from salad_league.core.live.watcher import Watcher
from salad_league.core.web.body_buffering import BodyBuffer
from salad_league.core.web.content_type import with_readable_content_type

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "salad_league.settings")

REQUEST_THREADS = 8

site = with_readable_content_type(get_wsgi_application())
threaded = WSGIMiddleware(cast(Any, site), workers=REQUEST_THREADS)
application = LiveStreams(BodyBuffer(RequestCoalescer(threaded)), Watcher())
