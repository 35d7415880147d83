from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from players import throttle
from players.accounts import views
from players.accounts.forms import SignInForm

urlpatterns = [
    path("", views.account, name="account"),
    path("login/", throttle.sign_in(LoginView.as_view(form_class=SignInForm)), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("signup/", views.SignUpView.as_view(), name="signup"),
    path("first-admin/<token>/", views.FirstAdminView.as_view(), name="first_admin"),
    path("password/", views.ChangePasswordView.as_view(), name="password_change"),
    path("reset/", views.ResetPasswordView.as_view(), name="password_reset"),
    path("reset/<uidb64>/<token>/", views.NewPasswordView.as_view(), name="password_reset_confirm"),
    path("download/", views.download_data, name="download_account"),
    path("delete/", views.delete_account, name="delete_account"),
]
