from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

from live.views import healthz
from players.profiles import own_profile, profile
from players.views import spending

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
    path("admin/", admin.site.urls),
]
