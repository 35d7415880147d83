from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms

from players import throttle
from players.accounts import names
from players.models import Player, User

LONGEST_NAME = 30
PASSWORD_ADVICE = "At least 8 characters, and nothing easy to guess."


def check_password(user: User, password: str) -> None:
    """Throttled, or a browser left signed in would give unlimited guesses."""
    if not throttle.allow("password", user.pk, limit=10, seconds=900):
        raise forms.ValidationError("Too many tries. Wait 15 minutes and try again.")
    if not user.check_password(password):
        raise forms.ValidationError("That is not your password.")


def _password_field(**options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label="Your password", strip=False, widget=widget, **options)


class IdentityForm(forms.ModelForm[User]):
    username = auth_forms.UsernameField(
        label="Name",
        min_length=2,
        max_length=LONGEST_NAME,
        help_text="Everyone sees it, in games and on leaderboards. No spaces.",
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    email = forms.EmailField(
        label="Email (optional)", required=False, help_text="Only for resetting your password."
    )

    class Meta:
        model = User
        fields = ["username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_MAIL and not self.instance.email:
            del self.fields["email"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name != self.instance.username and (problem := self._problem_with(name)):
            raise forms.ValidationError(problem)
        return name

    def _problem_with(self, name: str) -> str:
        look = names.look_of(name)
        if not look or not all(character.isalnum() or character in "._-" for character in name):
            return "Use letters or digits, with . _ or - in place of spaces."
        machines = Player.objects.machines().values_list("name", "slug")
        if names.passes_for_a_model(name) or any(look in map(names.look_of, known) for known in machines):
            return "That looks like a model or a bot. Pick a name that shows you are a person."
        if names.passes_for_the_site(name) and not self.instance.is_staff:
            return "The site uses that name itself. Pick another."
        if User.objects.filter(name_key=look).exclude(pk=self.instance.pk).exists():
            return "That name, or one that looks just like it, is taken."
        return "Keep to one alphabet." if names.mixes_alphabets(name) else ""


class SignUpForm(IdentityForm, auth_forms.BaseUserCreationForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_ADVICE
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""


class ProfileForm(IdentityForm):
    password = _password_field(required=False, help_text="Needed only to change your email.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "email" not in self.fields:
            del self.fields["password"]

    def clean_password(self) -> None:
        # Whoever sets the email can reset the password.
        if "email" in self.changed_data:
            check_password(self.instance, self.cleaned_data["password"])


class SignInForm(auth_forms.AuthenticationForm):
    username = auth_forms.UsernameField(label="Name", widget=forms.TextInput({"autofocus": True}))
    error_messages = {"invalid_login": "That name and password do not match an account that may sign in."}

    def clean_username(self) -> str:
        """Phones capitalise the first letter unasked."""
        typed: str = self.cleaned_data["username"]
        return User.objects.filter(username__iexact=typed).values_list("username", flat=True).first() or typed


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_ADVICE
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = "New password again", ""


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        check_password(self.user, password)
        return password


class DeleteAccountForm(forms.Form):
    password = _password_field()

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        check_password(self.user, self.cleaned_data["password"])
        other_admins = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=self.user.pk)
        if self.user.is_superuser and not other_admins.exists():
            raise forms.ValidationError("You are the only admin. Make someone else one first.")
