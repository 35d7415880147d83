"""Settings, all from the environment. With none given, the site is private and its spending is capped."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from platformdirs import user_cache_path

from config import __version__
from config.environment import (
    data_folder,
    database_settings,
    flag,
    mail_settings,
    number,
    one_of,
    origin,
    read_env_file,
    redis_url,
    stored_secret_key,
    text,
)

# Lets Django's classes take type arguments at run time, as in ModelAdmin[Clue].
django_stubs_ext.monkeypatch()

read_env_file("JEVARENA_ENV_FILE")

VERSION = __version__

_package = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package.
ASSETS_DIR = _package / "assets" if (_package / "assets").is_dir() else _package.parent
DATA_DIR = data_folder()
REDIS_URL = redis_url("REDIS_URL")

DAILY_CAP_USD = number("JEVARENA_DAILY_CAP_USD", 5)
PERSON_DAILY_CAP_USD = number("JEVARENA_PERSON_DAILY_CAP_USD", 1)
# In seconds. With 0 the gateway picks one to suit each call.
CALL_TIMEOUT = number("JEVARENA_CALL_TIMEOUT", 0)
# Calls in flight to one vendor's address: {"": for any vendor, "OPENAI": for that one}.
CONCURRENCY = {"": number("JEVARENA_CONCURRENCY", 128)} | {
    found[1]: number(name, 0)
    for name in os.environ
    if (found := re.fullmatch(r"JEVARENA_(\w+)_CONCURRENCY", name))
}
PLAYERS_START_PAID_MATCHES = flag("JEVARENA_PLAYERS_START_PAID_MATCHES")
REVIEW_NODES = int(number("JEVARENA_REVIEW_NODES", 10_000))
LOCAL_MODEL = one_of("JEVARENA_LOCAL_MODEL", "360M", "135M", "1.7B")
LOCAL_MODEL_DIR = Path(text("JEVARENA_MODEL_DIR") or user_cache_path("jevarena") / "models").expanduser()

DEBUG = flag("JEVARENA_DEBUG")
SECRET_KEY = text("JEVARENA_SECRET_KEY") or stored_secret_key(DATA_DIR)
PUBLIC_URL = origin("JEVARENA_URL")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
_https = PUBLIC_URL.startswith("https://")
# The server speaks plain HTTP, so an https address means that at least one proxy stands before it.
PROXIES = int(number("JEVARENA_PROXIES", int(_https)))
if _https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    # Browsers' preload lists take only a year or more, so the default commits nobody to one.
    SECURE_HSTS_SECONDS = int(number("JEVARENA_HSTS_SECONDS", 30 * 24 * 3600))
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "live",
    "players",
    "judge",
    "arena",
    "jevpardy",
    "jevpardy.bank",
    "jevpardy.quiz",
    "config.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "players.middleware.RefuseUnstorable",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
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
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]

_database = database_settings("DATABASE_URL", DATA_DIR / "jevarena.sqlite3")
if _database["ENGINE"].endswith("sqlite3"):
    # Without IMMEDIATE, a transaction that reads and then writes fails at once instead of waiting.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 90,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
    }
else:
    # The pool is for pages. Jobs have connections of their own.
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        **_database.get("OPTIONS", {}),
        "pool": {"min_size": 1, "max_size": 10},
    }
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "players.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "registration/locked_out.html"
AXES_CLIENT_IP_CALLABLE = "players.throttle.client_address"
# Failures are counted by address alone. What people type as a name is now and then their password.
AXES_USERNAME_CALLABLE = lambda request, credentials: ""  # noqa: E731
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
# Its three pages would list addresses, and two of them stay empty. `axes_reset` lifts a lock-out.
AXES_ENABLE_ADMIN = False
SIGNUPS_PER_HOUR = int(number("JEVARENA_SIGNUPS_PER_HOUR", 20))
# With no public address, every visitor is this machine and so counts as one client.
_leeway = 1 if PUBLIC_URL else 10
SIGNINS_PER_HOUR = int(number("JEVARENA_SIGNINS_PER_HOUR", 120 * _leeway))
EXPORTS_PER_HOUR = int(number("JEVARENA_EXPORTS_PER_HOUR", 60 * _leeway))
SOCKETS_PER_CLIENT = int(number("JEVARENA_SOCKETS_PER_CLIENT", 500 * _leeway))

_mail = mail_settings("EMAIL_URL")
globals().update(_mail)
SENDS_MAIL = bool(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = text("JEVARENA_EMAIL_FROM", f"arena@{urlsplit(PUBLIC_URL).hostname or 'localhost'}")
PASSWORD_RESET_TIMEOUT = 3600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"  # dates as 2 Jan 2027
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        # The error page already says what to do, and scanners would fill the log.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # These print a traceback every second while Redis is away. The relay says so once.
        "channels_redis": {"level": "CRITICAL"},
        "docket": {"level": "CRITICAL"},
    },
}
