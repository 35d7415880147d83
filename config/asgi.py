import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from config.routing import route  # noqa: E402  (consumers import models, so Django must be set up first)

application = route(pages)
