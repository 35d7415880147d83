import hashlib
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django.views.generic import FormView

from live.exports import download, json_object
from players import throttle
from players.accounts import first_admin, forms, people
from players.models import User
from players.throttle import HOUR

form_page = require_http_methods(["GET", "HEAD", "POST"])


def _too_many(view: FormView[Any], form: Any, what: str) -> HttpResponse:
    form.add_error(None, f"Too many {what}. Try again in an hour.")
    return view.render_to_response(view.get_context_data(form=form), status=429)


@method_decorator(never_cache, name="dispatch")
class SignUpView(auth_views.RedirectURLMixin, FormView[forms.SignUpForm]):
    form_class = forms.SignUpForm
    template_name = "registration/signup.html"
    next_page = "home"

    def form_valid(self, form: forms.SignUpForm) -> HttpResponse:
        address = throttle.client_address(self.request)
        if not throttle.allow("signup", address, limit=settings.SIGNUPS_PER_HOUR, seconds=HOUR):
            return _too_many(self, form, "accounts have been made from your network")
        return self.create_account(form)

    def create_account(self, form: forms.SignUpForm) -> HttpResponse:
        # Hashing the password is slow, so it is done before the transaction.
        user = form.save(commit=False)
        try:
            with transaction.atomic():
                if user.is_superuser and not first_admin.use_up():
                    raise Http404
                user.save()
        except IntegrityError:
            form.add_error("username", "That name was taken a moment ago.")
            return self.form_invalid(form)
        login(self.request, user, backend="django.contrib.auth.backends.ModelBackend")
        return redirect(self.get_success_url())


class FirstAdminView(SignUpView):
    extra_context = {"first_admin": True}
    next_page = "admin:index"

    def dispatch(self, request: HttpRequest, token: str) -> HttpResponseBase:
        if not first_admin.is_valid(token):
            raise Http404
        return super().dispatch(request)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "instance": User(is_staff=True, is_superuser=True)}

    def form_valid(self, form: forms.SignUpForm) -> HttpResponse:
        return self.create_account(form)


class ChangePasswordView(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    form_class = forms.ChangePasswordForm
    template_name = "registration/change_password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and your other devices are signed out."


class ResetPasswordView(auth_views.PasswordResetView):
    template_name = "registration/reset_password.html"
    email_template_name = "registration/reset_email.txt"
    subject_template_name = "registration/reset_subject.txt"
    success_url = reverse_lazy("login")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return self.form_invalid(form)
        mailbox = hashlib.sha256(form.cleaned_data["email"].casefold().encode()).hexdigest()[:24]
        limits = (throttle.client_address(self.request), 10), (mailbox, 3)
        if not all(throttle.allow("reset", who, limit=limit, seconds=HOUR) for who, limit in limits):
            return _too_many(self, form, "links have been asked for")
        self.extra_email_context = {"site": settings.PUBLIC_URL or self.request.build_absolute_uri("/")[:-1]}
        messages.success(
            self.request, "If an account has that email, a link is on its way. It works for an hour."
        )
        return super().form_valid(form)


class NewPasswordView(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    form_class = forms.NewPasswordForm
    template_name = "registration/new_password.html"
    success_url = reverse_lazy("login")
    success_message = "Your password is changed. Sign in with the new one."


@login_required
@never_cache
@form_page
def account(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    user = User.objects.get(pk=cast(User, request.user).pk)
    form = forms.ProfileForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        # Only these, so that a ban made meanwhile is not written over.
        form.save(commit=False).save(update_fields=["username", "name_key", "email"])
        messages.success(request, "Saved.")
        return redirect("account")
    return render(request, "registration/account.html", {"form": form})


@login_required
@never_cache
@require_safe
@throttle.export
def download_data(request: HttpRequest) -> HttpResponseBase:
    data = people.data_of(cast(User, request.user))
    return download(request, "jevarena-account.json", json_object(data))


@login_required
@form_page
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = forms.DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        logout(request)
        user.delete()
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    return render(request, "registration/delete_account.html", {"form": form})
