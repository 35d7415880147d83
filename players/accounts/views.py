from django.contrib.auth import login
from django.contrib.auth.views import RedirectURLMixin
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.generic import FormView

from players.accounts import first_admin
from players.accounts.forms import SignUpForm


class SignUpView(RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "registration/signup.html"
    next_page = "home"

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        login(self.request, form.save(), backend="django.contrib.auth.backends.ModelBackend")
        return redirect(self.get_success_url())


class FirstAdminView(SignUpView):
    extra_context = {"first_admin": True}
    next_page = "admin:index"

    def dispatch(self, request: HttpRequest, token: str) -> HttpResponseBase:
        if not first_admin.is_valid(token):
            raise Http404
        return super().dispatch(request)

    @transaction.atomic
    def form_valid(self, form: SignUpForm) -> HttpResponse:
        if not first_admin.use_up():
            raise Http404
        form.instance.is_staff = form.instance.is_superuser = True
        return super().form_valid(form)
