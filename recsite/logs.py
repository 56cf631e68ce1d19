"""Log lines as text or as JSON, with the secrets taken out of both."""

import logging
import re

from pythonjsonlogger.json import JsonFormatter

# Each keeps its first group, and hides what follows.
SECRETS = [
    re.compile(pattern)
    for pattern in (
        r"(/setup/)[\w-]+",
        r"(/account/reset/)[\w-]+/[\w-]+",
        r"(://[^/\s:@]*:)[^\s\"]+(?=@)",
        r"(Bearer )[^\s\"'\\]+",
    )
]


def redacted(text: str) -> str:
    for secret in SECRETS:
        text = secret.sub(r"\1[hidden]", text)
    return text


class Text(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))


class Json(JsonFormatter):
    def __init__(self) -> None:
        names = {"levelname": "level", "name": "logger"}
        super().__init__("%(levelname)s %(name)s %(process)s %(message)s", rename_fields=names, timestamp="time")

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))
