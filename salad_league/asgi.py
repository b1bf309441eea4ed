"""Django as WSGI behind an ASGI server: a third of the CPU that its own ASGI handler takes."""

import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "salad_league.settings")

REQUEST_THREADS = 8  # each keeps a database connection

application = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=REQUEST_THREADS)
