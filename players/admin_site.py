from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator

from live import upload_pass
from players import throttle


@method_decorator(throttle.sign_in, name="login")
class AdminSite(admin.AdminSite):
    site_header = site_title = "Jev Arena admin"

    def admin_view(self, view: Callable[..., HttpResponseBase], cacheable: bool = False) -> Any:
        @wraps(view)
        def with_upload_pass(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            response = view(request, *args, **kwargs)
            upload_pass.grant(response)
            return response

        return super().admin_view(with_upload_pass, cacheable)

    def get_urls(self) -> list[Any]:
        # That short cut to any object's page would give every room's invite link to all staff.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The site's own form limits guesses at the old password."""
        return redirect("password_change")
