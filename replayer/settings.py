"""Django settings. Users set REPLAYER_HOME, DATABASE_URL and REPLAYER_URL, and edit nothing."""

import warnings
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from replayer.home import prepare_home, secret_key

env = environ.Env()

# A wheel carries static/ and fixtures/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parent
ASSETS = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent
REPLAYER_HOME = prepare_home()


def _public_origin() -> str:
    """REPLAYER_URL as a browser spells it in an Origin header. Empty on a personal server."""
    given = env.str("REPLAYER_URL", "").strip()
    url = urlsplit(given.lower())
    if given and not (url.scheme in ("http", "https") and url.hostname and url.path in ("", "/")):
        raise ImproperlyConfigured(
            f"REPLAYER_URL must be like https://replays.example.org, with no path, not {given!r}."
        )
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.removesuffix(default_port)}" if given else ""


REPLAYER_URL = _public_origin()
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [
    *LOOPBACK_HOSTS,
    *filter(None, [split_domain_port(urlsplit(REPLAYER_URL).netloc)[0]]),
]

REPLAYER_BROWSER = env.str("REPLAYER_BROWSER", None)
"""The command that starts Chromium to draw posters. Unset, it is looked for. `none` uses none."""
REPLAYER_TABLES_AHEAD = env.bool("REPLAYER_TABLES_AHEAD", True)

DEBUG = False
SECRET_KEY = secret_key(REPLAYER_HOME)
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20
ROOT_URLCONF = "replayer.urls"
ASGI_APPLICATION = "replayer.asgi.application"
APPEND_SLASH = False
USE_I18N = False
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "replayer.mcp_server",
    "replayer.posts",
    "replayer.exports",
    "replayer.runs",
    "replayer.story",
    "replayer.organizing",
    "replayer.masking",
    "replayer.sharing",
    "replayer.uploads",
    "replayer.tables",
    "replayer.live",
    "replayer.importing",
    "replayer.search",
    "replayer.alerts",
    "replayer.measures",
    "replayer.notes",
    "replayer.file_history",
    "replayer.replay",
    "replayer.server",  # Before Django's apps, so that its `runserver` wins.
    "replayer.accounts",
    "replayer.jobs",
    "replayer.library",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_vite",
    "axes",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "axes.middleware.AxesMiddleware",
    "replayer.server.errors.ErrorPages",
    "replayer.organizing.redirects.MovedPages",
    "replayer.measures.price_cookie.take_over_prices",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "replayer.accounts.visitors.context",
                "replayer.importing.updates.context",
                "replayer.sharing.oembed.context",
                "replayer.posts.featured.context",
            ]
        },
    }
]

JOB_TASKS = {
    "plan_upload": "replayer.uploads.tasks.plan_hours",
    "import_hour": "replayer.uploads.tasks.import_planned_hour",
    "update_hour": "replayer.importing.reindex.update_hour",
    "make_tables": "replayer.tables.background.make_tables",
}
"""The function that performs each kind of job. It ends the job through `jobs.queue`."""
JOB_CHORES = [
    "replayer.uploads.expiry.remove_expired",
    "replayer.live.remote.following.keep_following",
    "replayer.live.remote.following.remove_expired",
    "replayer.tables.background.queue_when_quiet",
]
"""A worker calls these several times a second."""

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "library"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
CSRF_TRUSTED_ORIGINS = [REPLAYER_URL] if REPLAYER_URL else []

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# Behind a proxy everyone has one address, so an address alone must lock nobody out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "replayer.accounts.known_browsers.counted_name"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"

if REPLAYER_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 180 * 86_400
    # HSTS for subdomains, and preloading, are for the owner of the whole domain to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
        "worker-src": ["blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}


def _database() -> dict[str, Any]:
    database: dict[str, Any] = (
        env.db_url()
        if env.str("DATABASE_URL", "")
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": REPLAYER_HOME / "library.sqlite3"}
    )
    options = database.setdefault("OPTIONS", {})
    if database["ENGINE"].endswith("sqlite3"):
        # Readers never wait in WAL mode, and writers queue up from the start instead of failing.
        options.update(transaction_mode="IMMEDIATE", timeout=600)
        pragmas = "journal_mode = WAL", "synchronous = NORMAL", f"journal_size_limit = {8 * 2**20}"
        options.update(init_command="; ".join(f"PRAGMA {pragma}" for pragma in pragmas))
    return database


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/build/assets/"
DJANGO_VITE = {
    "default": {
        "manifest_path": ASSETS / "static/build/manifest.json",
        "static_url_prefix": "build",
    }
}
# Under ASGI, Django reads each static file whole and says so. They are small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}},
}
