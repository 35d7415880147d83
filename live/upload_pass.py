"""A signed cookie that lets staff send large files. It is checked with no query, before a body is read."""

from django.conf import settings
from django.core import signing
from django.http import HttpResponseBase

COOKIE = "uploads"
SECONDS = 24 * 3600


def grant(response: HttpResponseBase) -> None:
    signed, secure = signing.dumps(True, salt=__name__), settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, signed, path="/admin/", secure=secure, httponly=True, samesite="Lax")


def is_valid(cookie: str) -> bool:
    try:
        return bool(signing.loads(cookie, salt=__name__, max_age=SECONDS))
    except signing.BadSignature:
        return False
