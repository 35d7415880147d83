from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator

from live import upload_pass
from players import throttle


@method_decorator(throttle.sign_in, name="login")
class AdminSite(admin.AdminSite):
    site_header = site_title = "Jev Arena admin"
    index_title = "Overview"

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """A model's admin may have `queue()`: a name, the rows that wait, and the query that lists them."""
        queues = []
        for model, page in self._registry.items():
            if hasattr(page, "queue") and page.has_change_permission(request):
                name, rows, query = page.queue()
                link = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
                queues.append((name, rows.count(), link + query))
        return super().index(request, {"queues": queues})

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
