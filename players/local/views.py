"""The notice about the local model's download, and its retry button."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from players import throttle
from players.local import service


@require_GET
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    return render(request, "players/_local_model.html")


@require_POST
@login_required
@throttle.throttled("retries", 30)
def retry(request: HttpRequest) -> HttpResponse:
    service.prepare_in_background()
    return render(request, "players/_local_model.html")


urlpatterns = [
    path("", progress, name="local_model"),
    path("retry/", retry, name="local_model_retry"),
]
