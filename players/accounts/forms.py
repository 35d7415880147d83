from django.contrib.auth.forms import UserCreationForm

from players.models import User


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
