from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from live.models import Job


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    Job.objects.exists()
    return HttpResponse("ok", content_type="text/plain")
