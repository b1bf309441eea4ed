"""Configures both the laptop and the hosted site. See docs/hosting/configuration.md."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from salad_league import api_settings, environment

django_stubs_ext.monkeypatch()  # lets Django's generic classes be subscripted at run time
environment.use_pinned_time_zones()

DATA_DIR = environment.data_dir()
SITE_URL = environment.site_url()
REDIS_URL = environment.redis_url()
WHO_CREATES_CLUBS = environment.choice("SALAD_WHO_CREATES_CLUBS", "anyone", "operators")
DEBUG = environment.choice("SALAD_DEBUG", "0", "1") == "1"
SECRET_KEY = environment.secret_key(DATA_DIR)

INSTALLED_APPS = [
    "salad_league",
    "salad_league.accounts",
    "salad_league.clubs",
    "games",
    "tournaments",
    "django.contrib.admin.apps.SimpleAdminConfig",  # the URLs load the admin; commands need none
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "corsheaders",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "salad_league.core.web.health.probes",
    "django.middleware.locale.LocaleMiddleware",  # early, since a thread keeps its last language
    "salad_league.core.web.middleware.known_proxy",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "salad_league.core.web.static_files.StaticFilesMiddleware",
    "salad_league.core.web.logs.log_requests",
    "salad_league.core.web.middleware.protect",
    "salad_league.core.web.request_limits.RequestLimitsMiddleware",
    "salad_league.core.db.errors.DatabaseErrorMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "salad_league.core.web.languages.account_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "salad_league.core.web.confirmation.ConfirmationMiddleware",
]
ROOT_URLCONF = "salad_league.urls"

# Data

DATABASES = {"default": environment.database(DATA_DIR)}
BACKUP_DIR = environment.backup_dir()
BACKUP_DATABASE_URL = environment.url("SALAD_BACKUP_DATABASE_URL", "postgres", "postgresql")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "salad_league.core.caching.backends.LimitKeepingCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
    }
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 5000},
    }
}

# Background work

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    # Without a limit on reading, a Redis that hangs would hold up every write's answer.
    {"socket_connect_timeout": 0.5, "socket_timeout": 2, "max_retries": 0}
    if REDIS_URL
    else {"polling_interval": 0.02}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 16
# What the sweep runs, and the seconds between two runs of each.
SWEEPS = {
    "tournaments.tasks.seat_waiting_rounds": 2,
    "games.tasks.update_stale_ratings": 2,
    "games.tasks.work_out_rating_previews": 2,
    "tournaments.tasks.work_on_imports": 2,
    "tournaments.tasks.work_on_large_imports": 2,
    "tournaments.tasks.clear_hidden_clubs": 10,
    "tournaments.tasks.forget_old_uploads": 3600,
    "tournaments.tasks.make_exports": 5,
    "tournaments.tasks.send_reminders": 60,
    "tournaments.tasks.write_mailings": 2,
    "salad_league.clubs.tasks.send_letters": 1,
    "salad_league.clubs.tasks.forget_old_letters": 3600,
    "tournaments.tasks.forget_guests_contacts": 3600,
    "tournaments.tasks.forget_old_answers": 3600,
    "games.tasks.forget_old_pads": 3600,
    "games.tasks.move_bots": 1,
    "games.tasks.write_reviews": 2,
    "games.tasks.clear_away_online_games": 3600,
    "salad_league.accounts.tasks.forget_expired": 3600,
    "salad_league.clubs.jobs.failures.forget_old_setbacks": 3600,
    "salad_league.tasks.back_up_daily": 600,
    "salad_league.clubs.tasks.back_up_finished_nights": 600,
    "salad_league.core.backups.second_folder.catch_up": 10,
}
# What keeps the record of failed work, and what tells the admin of work that is waiting.
FAILURE_LOG = "salad_league.clubs.jobs.failures"
BACKLOGS = [
    "tournaments.backlogs.backlogs",
    "games.backlogs.backlogs",
    "salad_league.clubs.jobs.queries.backlogs",
]
# What adds its own faults to /healthz.
HEALTH_CHECKS = ["games.online.queries.capacity.faults"]
# What the live stream offers, and what reads the versions of each kind.
LIVE_TOPICS = {
    "game": "games.common.queries.game_versions",
    "player": "tournaments.common.queries.versions.player_versions",
    "results": "tournaments.common.queries.versions.results_versions",
    "tournament": "tournaments.common.queries.versions.tournament_versions",
}

# Security

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _is_https := SITE_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
TRUSTED_PROXIES = environment.proxies(_is_https)
# Addresses hold secrets. `no-referrer` would blank a form's Origin, and fail the CSRF check.
SECURE_REFERRER_POLICY = "strict-origin"
# Any website may read a club's API, which ignores cookies. With no Content-Type it cannot write.
CORS_URLS_REGEX = r"^/api/v1/clubs/[^/]+/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET"]
CORS_ALLOW_HEADERS = ["authorization"]
MAX_UPLOAD_SIZE = 101 * 1024 * 1024  # the largest spreadsheet, and the form around it
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # the largest grid that house rules allow

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 180 * 24 * 3600  # a season

_mail = environment.mail()
globals().update(_mail or {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"})
MAIL_CONFIGURED = bool(_mail)
EMAIL_TIMEOUT = 600  # the longest that RFC 5321 lets a server take; giving up sooner sends twice
MAIL_PER_DAY = environment.number("SALAD_MAIL_PER_DAY", 5000)
DEFAULT_FROM_EMAIL = environment.text("EMAIL_FROM", f"salad-league@{ALLOWED_HOSTS[-1]}")

ACCOUNT_ADAPTER = "salad_league.clubs.mail.adapter.OutboxAdapter"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Salad League] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if MAIL_CONFIGURED else "none"
ACCOUNT_FORMS = {"reset_password_from_key": "salad_league.accounts.verification.ResetForm"}
ACCOUNT_LOGIN_BY_CODE_ENABLED = MAIL_CONFIGURED
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa", *(["code"] if MAIL_CONFIGURED else [])]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "salad_league.accounts.signup.SignupForm"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
# A whole hall shares one address, so the tight limits are per account.
ACCOUNT_RATE_LIMITS = {
    "signup": "600/m/ip",
    "login": "600/m/ip",
    "login_failed": "300/m/ip,10/5m/key",
    "request_login_code": "300/m/ip,3/m/key",
    "reset_password": "300/m/ip,5/m/key",
    "reset_password_from_key": "300/m/ip",
}
MFA_ALLOW_UNVERIFIED_EMAIL = not MAIL_CONFIGURED  # where no address can be verified
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Salad League"
MFA_TOTP_TOLERANCE = 1  # a code typed slowly still counts for another 30 seconds
SOCIALACCOUNT_ADAPTER = "salad_league.accounts.provider.ProviderAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # they choose the name that the club will see
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": environment.openid_providers()}}

# Pages

_checkout = Path(__file__).resolve().parent.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries this folder inside the `salad_league` app.
        "DIRS": [_checkout / "templates"] if (_checkout / "manage.py").exists() else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "salad_league.core.web.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "salad_league.core.web.static_files.VersionedFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "salad_league.core.web.static_files.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True  # served from the packages, so there is nothing to collect
WHITENOISE_MAX_AGE = 0 if DEBUG else 600
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr-ca", "Français")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
FORMAT_MODULE_PATH = "salad_league.locale"
TIME_ZONE = "UTC"

_logs_requests = environment.choice("SALAD_LOG", "warnings", "requests") == "requests"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "scrubbed": {
            "class": "salad_league.core.web.logs.ScrubbingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"once": {"()": "salad_league.core.web.logs.OnceAMinute"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "scrubbed", "filters": ["once"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},  # it warns of every 404, by its address
        "django.server": {"handlers": [], "propagate": True},
        "django.security.csrf": {"level": "WARNING"},  # how a wrong SITE_URL shows
        "salad_league.requests": {"level": "INFO" if _logs_requests else "WARNING"},
    },
}

REST_FRAMEWORK = api_settings.REST_FRAMEWORK
SPECTACULAR_SETTINGS = api_settings.SPECTACULAR_SETTINGS
