"""Import and export in the admin. The browser sends a file once to preview it and again to import it."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.core.cache import cache
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import render

from jevpardy.bank.exporting import FORMATS, export
from jevpardy.bank.importing import limits
from jevpardy.bank.models import Clue
from jevpardy.bank.progress import Track
from live import exports

ROWS_SHOWN = 100
PROGRESS_STEP = 1000

may_import = permission_required(["bank.add_clue", "bank.change_clue"], raise_exception=True)


@may_import
def import_file(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return render(request, "admin/bank/clue/_import_outcome.html", _outcome(request))
    context = {"title": "Import clues", "opts": Clue._meta, "limits": limits}
    return render(request, "admin/bank/clue/import.html", admin.site.each_context(request) | context)


def _outcome(request: HttpRequest) -> dict[str, Any]:
    # Here, to keep them out of every command's start-up.
    from jevpardy.bank.importing.plan import plan_import
    from jevpardy.bank.importing.saving import apply_import

    upload, confirmed, track = request.FILES.get("file"), "confirm" in request.POST, _tracker(request)
    if not upload or not upload.file:
        return {"error": "Choose a file first."}
    try:
        limits.check_size(upload.size or 0)
        plan = plan_import(upload.file, track)
        if confirmed:
            apply_import(plan, track)
    except limits.BadFile as error:
        return {"error": error}
    finally:
        cache.delete(_progress_key(request))
    return {"plan": plan, "flagged": plan.flagged, "confirmed": confirmed, "shown": ROWS_SHOWN}


@may_import
def import_progress(request: HttpRequest) -> JsonResponse:
    return JsonResponse(cache.get(_progress_key(request), {}))


def _progress_key(request: HttpRequest) -> str:
    return f"import-progress.{request.user.pk}"


def _tracker(request: HttpRequest) -> Track:
    def track(items: Iterable[Any], stage: str, total: int | None) -> Iterator[Any]:
        for done, item in enumerate(items):
            if done % PROGRESS_STEP == 0:
                cache.set(_progress_key(request), {"stage": stage, "done": done, "total": total})
            yield item

    return track


@permission_required("bank.view_clue", raise_exception=True)
def export_bank(request: HttpRequest, file_format: str) -> StreamingHttpResponse:
    if file_format not in FORMATS:
        raise Http404
    return download(request, Clue.objects.all(), file_format)


def download(request: HttpRequest, clues: QuerySet[Clue], file_format: str) -> StreamingHttpResponse:
    bom = "\ufeff" if file_format == "csv" else ""  # without it, Excel misreads every accent
    return exports.download(request, f"clues.{file_format}", chain([bom], export(clues, file_format)))
