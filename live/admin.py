from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from live import jobs
from live.models import Job, JobQuerySet


@admin.register(Job)
class JobAdmin(admin.ModelAdmin[Job]):
    list_display = ["key", "state", "owner", "step", "failures", "last_error"]
    list_filter = ["state"]
    search_fields = ["key__exact", "group__exact"]
    readonly_fields = [field.name for field in Job._meta.fields]
    actions = ["retry"]

    def queue(self) -> tuple[str, JobQuerySet, str]:
        return "Jobs parked after errors", Job.objects.filter(state=Job.State.PARKED), "?state__exact=parked"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Job, form: Any, change: bool) -> None:
        """The form has no fields, and one button. Saving its copy of the row could undo a worker's step."""
        self.retry(request, Job.objects.filter(pk=obj.pk))

    def last_error(self, job: Job) -> str:
        return job.error.strip().rpartition("\n")[2]

    @admin.action(description="Try the parked ones again", permissions=["change"])
    def retry(self, request: HttpRequest, selected: JobQuerySet) -> None:
        jobs.resume(selected.filter(state=Job.State.PARKED))
