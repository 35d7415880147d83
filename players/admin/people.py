from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest, HttpResponse

from players.admin.powers import permissions_that_matter
from players.models import User

MODERATION: Any = {"fields": ["username", "is_active", "name_hidden", "date_joined", "last_login"]}


@admin.register(User)
class PersonAdmin(UserAdmin[User]):
    """Anyone but a superuser can only ban and hide people who are not staff, whatever they are granted."""

    list_display = ["username", "standing", "date_joined", "last_login"]
    list_filter = ["is_active", "name_hidden", "is_staff"]
    search_fields = ["username"]
    filter_horizontal = ["user_permissions"]
    actions = ["ban", "lift_ban", "hide_name", "show_name"]
    fieldsets = [
        (None, MODERATION),
        ("Signing in", {"fields": ["password", "email"]}),
        ("Powers", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2"]})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        everyone = super().get_queryset(request)
        return everyone if request.user.is_superuser else everyone.filter(is_staff=False, is_superuser=False)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        return super().get_fieldsets(request, obj) if request.user.is_superuser else [(None, MODERATION)]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["date_joined", "last_login", *([] if request.user.is_superuser else ["username"])]

    def formfield_for_manytomany(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "groups":
            kwargs["widget"] = CheckboxSelectMultiple
        else:
            kwargs["queryset"] = permissions_that_matter().select_related("content_type")
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return bool(request.user.is_superuser)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return bool(request.user.is_superuser)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    def standing(self, user: User) -> str:
        marks = {
            "Banned": not user.is_active,
            "Name hidden": user.name_hidden,
            "Superuser" if user.is_superuser else "Staff": user.is_staff,
        }
        return ", ".join(mark for mark, applies in marks.items() if applies)

    @admin.action(description="Ban", permissions=["change"])
    def ban(self, request: HttpRequest, selected: QuerySet[User]) -> None:
        if request.user in selected:
            self.message_user(request, "You cannot ban yourself.", messages.WARNING)
        self._set(request, selected.exclude(username=request.user.username), "is_active", False, "Banned")

    @admin.action(description="Lift the ban", permissions=["change"])
    def lift_ban(self, request: HttpRequest, selected: QuerySet[User]) -> None:
        self._set(request, selected, "is_active", True, "Ban lifted")

    @admin.action(description="Hide the name", permissions=["change"])
    def hide_name(self, request: HttpRequest, selected: QuerySet[User]) -> None:
        self._set(request, selected, "name_hidden", True, "Name hidden")

    @admin.action(description="Show the name", permissions=["change"])
    def show_name(self, request: HttpRequest, selected: QuerySet[User]) -> None:
        self._set(request, selected, "name_hidden", False, "Name shown")

    def _set(self, request: HttpRequest, users: QuerySet[User], field: str, value: bool, done: str) -> None:
        # One at a time, so that each person's Player follows.
        for user in users:
            setattr(user, field, value)
            user.save(update_fields=[field])
            self.log_change(request, user, done)
        self.message_user(request, f"{done}: {len(users)}.")
