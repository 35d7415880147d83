import os

from django.core.asgi import get_asgi_application
from django.template.loader import get_template
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()
# These load every view and template tag. In the first request, that would take turns with the warm-up.
reverse("home")
get_template("home.html")

from config.routing import route  # noqa: E402  (consumers import models, so Django must be set up first)

application = route(pages)
