"""The product's settings, cut off from the developer's data, keys and .env file."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.endswith(("_API_KEY", "_BASE_URL")) or name.startswith(("JEVARENA_", "LANGFUSE_", "OTEL_")):
        del os.environ[name]
os.environ.update(
    JEVARENA_DATA_DIR=tempfile.mkdtemp(prefix="jevarena-tests-"),
    JEVARENA_ENV_FILE=os.devnull,
    JEVARENA_REVIEW_NODES="0",
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    EMAIL_URL="",
    REDIS_URL="",
)
atexit.register(shutil.rmtree, os.environ["JEVARENA_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because jobs query from a thread of their own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
