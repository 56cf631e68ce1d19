"""Django's pages under an ASGI server, with one trip to a thread for each request."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import IO, Any, cast

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

THREADS = 40


class Pages(ASGIHandler):
    """Every view is synchronous, so the middleware is too, on threads that last and keep their SQLite connections.

    Django's own handler starts a thread for each request, and visits it twice for each middleware. Together with
    opening the database, that takes longer than most of these views do. A slow client holds no thread in either.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._in_thread = sync_to_async(self._respond, thread_sensitive=False, executor=ThreadPoolExecutor(THREADS))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            await self.send_response(await self._in_thread(scope, body), send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else cast(HttpResponse, refusal)
        with closing(response):
            return _read_whole(response) if isinstance(response, StreamingHttpResponse) else response


def _read_whole(file: StreamingHttpResponse) -> HttpResponse:
    """Only small files are streamed: scripts, styles, fonts and an import's faults."""
    whole = HttpResponse(file.getvalue(), status=file.status_code)
    whole.headers, whole.cookies = file.headers, file.cookies
    return whole
