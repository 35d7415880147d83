import re
from itertools import chain

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

TOO_LONG_FOR_AN_ID = re.compile(r"/\d{19,}\b")


class RefuseUnstorable(MiddlewareMixin):
    """No view is handed what a database cannot even search for: a NUL, or an id past 64 bits."""

    def process_request(self, request: HttpRequest) -> None:
        fields = (values for query in (request.GET, request.POST) for _, values in query.lists())
        if any("\0" in text for text in chain([request.path], request.COOKIES.values(), *fields)):
            raise BadRequest("The request holds a NUL.")
        if TOO_LONG_FOR_AN_ID.search(request.path):
            raise Http404
