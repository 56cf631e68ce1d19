"""Compression that is safe for static files.

Django's middleware gzips each chunk of an asynchronous stream by itself, and browsers read only the first.
"""

from collections.abc import AsyncIterable, AsyncIterator
from typing import cast

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware

TEXT = ("text/", "image/svg")
# A whole file is compressed on the event loop, so a large one would hold up clicks.
LARGEST_FILE = 200_000


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, StreamingHttpResponse) and response.is_async:
            is_small = 0 < int(response.get("Content-Length", "0")) <= LARGEST_FILE
            if response.status_code != 200 or not is_small or not response.get("Content-Type", "").startswith(TEXT):
                return response
            response.streaming_content = _in_one_piece(cast(AsyncIterable[bytes], response.streaming_content))
        return super().process_response(request, response)


async def _in_one_piece(chunks: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    yield b"".join([chunk async for chunk in chunks])
