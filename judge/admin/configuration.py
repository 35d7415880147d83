"""The judge's settings."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.forms import ModelChoiceField, ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from judge.admin.records import RecordAdmin
from judge.models import Configuration
from players.models import Player


class ConfigurationForm(ModelForm[Configuration]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(field := self.fields.get("assistant"), ModelChoiceField):
            hosted = [player.pk for player in Player.objects.machines() if player.is_hosted]
            field.queryset = Player.objects.filter(pk__in=hosted)


@admin.register(Configuration)
class ConfigurationAdmin(RecordAdmin):
    form = ConfigurationForm
    radio_fields = {"mode": admin.VERTICAL}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("admin:judge_configuration_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Configuration:
        """The one row, which is not stored until it is first saved."""
        return Configuration.objects.first() or Configuration(pk=1)
