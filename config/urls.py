from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView, TemplateView

from live.views import healthz
from players import throttle
from players.profiles import own_profile, profile
from players.views import spending

admin.site.site_header = admin.site.site_title = "Jev Arena admin"

urlpatterns = [
    path("", TemplateView.as_view(template_name="home.html"), name="home"),
    path("healthz", healthz),
    path("accounts/", include("players.accounts.urls")),
    path("chess/", include("arena.urls")),
    path("quiz/", include("jevpardy.quiz.urls")),
    path("local-model/", include("players.local.views")),
    path("jevpardy/", include("jevpardy.urls")),
    path("me/", own_profile, name="own_profile"),
    path("players/<slug>/", profile, name="profile"),
    path("spending/", spending, name="spending"),
    # The admin's own two forms would take any number of guesses.
    path("admin/password_change/", RedirectView.as_view(pattern_name="password_change")),
    path("admin/login/", throttle.sign_in(admin.site.login)),
    # Its short cut to any object's page would give every room's invite link to all staff.
    path("admin/r/<path:content_type_id>/<path:object_id>/", RedirectView.as_view(url=None)),
    path("admin/", admin.site.urls),
]
