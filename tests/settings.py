"""The real settings, kept away from any real installation. DATABASE_URL is the one thing read."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(50_000, 20)  # loading the project and its tests makes many objects that last

_folder = tempfile.mkdtemp(prefix="salad-league-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in list(os.environ):
    if _name.startswith(("SALAD_", "OIDC_")) or _name in ("REDIS_URL", "SITE_URL", "EMAIL_URL"):
        del os.environ[_name]
os.environ["SALAD_DATA_DIR"] = _folder

from salad_league.settings import *  # noqa: E402, F403
from salad_league.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}  # threads need a file
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4000  # one connection runs them all
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_salad_league_{os.getpid()}"}
    DATABASES["default"]["OPTIONS"].setdefault("options", "-c synchronous_commit=off")
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would list the static files anew
