import json
from itertools import compress
from typing import Any, cast

from asgiref.sync import async_to_sync
from django.contrib import admin, messages
from django.db.models import PROTECT, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete
from django.forms import ModelForm, Select
from django.http import HttpRequest

from players.models import Player
from players.prices import rates_for
from players.probe import probe_all
from players.vendors import VENDORS, Vendor

PRICES = "input_price", "output_price", "cached_price", "cache_write_price"


def _sections_of(vendor: Vendor) -> list[bool]:
    """Which of the form's fieldsets apply."""
    return [True, vendor.is_custom, vendor.writes, vendor.decides, True]


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    list_display = ["name", "status", "slug", "vendor", "model", "effort_in_force", "price"]
    search_fields = ["name", "slug", "model"]
    ordering = ["pk"]
    actions = ["test_connection"]
    fieldsets = [
        (None, {"fields": ["name", "slug", "vendor", "model", "enabled"]}),
        (
            "Address",
            {
                "description": "Only for the two compatible kinds. Keys stay in the server's environment.",
                "fields": ["base_url", "key_variable"],
            },
        ),
        ("Models that write", {"fields": ["effort", "fallback_effort", "reasoning_room"]}),
        ("System One models", {"fields": ["max_options", "max_questions"]}),
        (
            "Prices",
            {
                "description": "Dollars for a million tokens. Leave all blank for the vendor's list price.",
                "fields": PRICES,
            },
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.machines().order_by("pk")

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj and not obj.is_hosted:
            return [(None, {"fields": ["name", "slug", "vendor", "enabled"]})]
        if not obj:
            return self.fieldsets
        return list(compress(self.fieldsets or (), _sections_of(obj.spec)))

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        # Results hang on a player, so it cannot turn into another.
        fixed = ["slug", "vendor"] if obj else []
        return [
            "fallback_effort",
            *fixed,
            *([] if request.user.is_superuser else ["base_url", "key_variable"]),
        ]

    def formfield_for_choice_field(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "vendor":
            hosted = {key: vendor for key, vendor in VENDORS.items() if vendor.path}
            kwargs["choices"] = [(key, vendor.label) for key, vendor in hosted.items()]
            sections = {key: _sections_of(vendor) for key, vendor in hosted.items()}
            kwargs["widget"] = Select({"data-sections": json.dumps(sections)})
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Player, form: ModelForm[Player], change: bool) -> None:
        if {"effort", "model", "base_url"} & {*form.changed_data}:
            obj.fallback_effort = ""
        super().save_model(request, obj, form, change)
        if obj.enabled and obj.unavailable_reason:
            self.message_user(request, obj.unavailable_reason, messages.WARNING)

    def get_deleted_objects(self, players: Any, request: HttpRequest) -> Any:
        """Django's own would load and list every call and game. One reason to refuse is enough."""
        relations: Any = get_candidate_relations_to_delete(cast(Any, self.opts))
        for relation in relations:
            related = relation.related_model._base_manager.filter(**{f"{relation.field.name}__in": players})
            if relation.on_delete is PROTECT and related.exists():
                kept = relation.related_model._meta.verbose_name_plural
                return [], {}, set(), [f"Its {kept}. To retire a player that has played, untick Enabled."]
        return super().get_deleted_objects(players, request)

    @admin.display(description="In / out, a million")
    def price(self, player: Player) -> str:
        if not player.is_hosted:
            return "Free"
        return f"${rates.input:g} / ${rates.output:g}" if (rates := rates_for(player)) else "Unknown"

    def status(self, player: Player) -> str:
        return player.unavailable_reason or ("Ready" if player.is_hosted else "On")

    @admin.action(description="Test connection", permissions=["change"])
    def test_connection(self, request: HttpRequest, selected: QuerySet[Player]) -> None:
        hosted = [player for player in selected if player.is_hosted]
        if not hosted:
            self.message_user(request, "Only a hosted model has a connection to test.", messages.WARNING)
        for finding in async_to_sync(probe_all)(hosted):
            self.message_user(request, finding.text, messages.SUCCESS if finding.passed else messages.ERROR)
