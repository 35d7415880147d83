from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from players.accounts import views

urlpatterns = [
    path("login/", LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("signup/", views.SignUpView.as_view(), name="signup"),
    path("first-admin/<token>/", views.FirstAdminView.as_view(), name="first_admin"),
]
