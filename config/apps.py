from django.apps import apps as registry
from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "players.admin_site.AdminSite"

    def ready(self) -> None:
        super().ready()
        registry.get_app_config("auth").verbose_name = "Staff"
