import json
import logging

import pytest
from django.urls import reverse

from recsite import logs

LEAKS = [
    "Internal Server Error: " + "/setup/s3cr-et_/",
    "GET /account/login/?next=/account/reset/MQ/s3cr-et_/ HTTP/1.1",
    "Cannot connect to redis://:s3cr-et_@cache:6379/0",
    "postgresql://matinee:p@s3cr-et_@db/matinee",
    "{'Authorization': 'Bearer s3cr-et_'}",
]


@pytest.mark.parametrize("formatter", [logs.Text(), logs.Json()], ids=["text", "json"])
@pytest.mark.parametrize("leak", LEAKS)
def test_a_secret_is_hidden_in_the_message_the_traceback_and_the_extras(formatter, leak):
    error = ValueError(leak)
    record = logging.makeLogRecord({"msg": "%s", "args": (leak,), "exc_info": (ValueError, error, None), "more": leak})
    line = formatter.format(record)
    assert "s3cr" not in line
    assert line.count("[hidden]") >= 2


def test_the_patterns_fit_the_real_addresses():
    for address in (reverse("setup", args=["s3cret"]), reverse("password-reset-link", args=["MQ", "s3cret"])):
        assert "s3cret" not in logs.redacted(address)


def test_a_json_line_is_still_json_with_its_secrets_hidden():
    line = logs.Json().format(logging.makeLogRecord({"msg": "\n".join(f'"{leak}"' for leak in LEAKS)}))
    assert json.loads(line)["message"].count("[hidden]") == len(LEAKS)
