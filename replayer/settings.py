"""Django settings. Users set REPLAYER_HOME and DATABASE_URL, and never edit this file."""

import warnings
from pathlib import Path
from typing import Any

import environ

from replayer.home import prepare_home, secret_key

env = environ.Env()

# A wheel carries static/ and fixtures/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parent
ASSETS = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent
REPLAYER_HOME = prepare_home()

DEBUG = False
SECRET_KEY = secret_key(REPLAYER_HOME)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ROOT_URLCONF = "replayer.urls"
APPEND_SLASH = False
USE_I18N = False
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "replayer.viewer",  # First, so that its `runserver` wins.
    "replayer.ingest",
    "replayer.library",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.staticfiles",
    "django_vite",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
]

TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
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
        options.update(init_command="PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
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
