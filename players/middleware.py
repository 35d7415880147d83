from itertools import chain

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class RefuseNuls(MiddlewareMixin):
    """Postgres can neither store a NUL nor search for one, so no view is handed any."""

    def process_request(self, request: HttpRequest) -> None:
        fields = (values for query in (request.GET, request.POST) for _, values in query.lists())
        if any("\0" in text for text in chain([request.path], request.COOKIES.values(), *fields)):
            raise BadRequest("The request holds a NUL.")
