"""A worker writes its row every few seconds, from a thread, so that a long task does not look like death."""

import threading
from contextlib import suppress
from datetime import timedelta
from typing import Any

from celery.signals import celeryd_after_setup, worker_shutdown
from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone

from recommender.operations.workers.models import Worker

BEAT_SECONDS = 5
SILENCE = timedelta(seconds=20)

_me = Worker()
_stopping = threading.Event()


def alive() -> QuerySet[Worker]:
    return Worker.objects.filter(alive_at__gte=timezone.now() - SILENCE)


def report_device(device: str) -> None:
    _me.device = device[:200]


@celeryd_after_setup.connect
def start_beating(sender: str, instance: Any, **signal: object) -> None:
    _me.name, _me.queue, _me.started_at = sender, ",".join(instance.app.amqp.queues.consume_from), timezone.now()
    threading.Thread(target=_beat, daemon=True).start()


@worker_shutdown.connect
def sign_off(**signal: object) -> None:
    _stopping.set()
    with suppress(DatabaseError):
        Worker.objects.filter(name=_me.name).delete()


def forget_the_dead() -> None:
    Worker.objects.filter(alive_at__lt=timezone.now() - SILENCE).delete()


def _beat() -> None:
    while not _stopping.is_set():
        _me.alive_at = timezone.now()
        with suppress(DatabaseError):
            _me.save()
        connection.close()
        _stopping.wait(BEAT_SECONDS)
