"""Background work, done in the test's own thread."""

from django.conf import settings
from django.utils.module_loading import import_string


def sweep_once():
    """Does all pending work, here and now."""
    for name in settings.SWEEPS:
        import_string(name)()
