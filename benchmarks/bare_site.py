"""What a click costs with no recommender in it: a stock Channels consumer stores a row and multiplies one matrix."""

import os
from datetime import date
from secrets import token_urlsafe
from typing import Any

import django
import numpy as np
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.apps import apps
from threadpoolctl import threadpool_limits

from benchmarks.homes import TRAINED_FILMS
from recommender.engine.request import PAGE

WIDTH = 192  # as wide as a release's vectors


class BareSocket(AsyncJsonWebsocketConsumer):
    channel_layer_alias = "none"
    vectors = np.random.default_rng(0).standard_normal((TRAINED_FILMS, WIDTH), np.float32)

    async def receive_json(self, click: dict[str, Any], **_: object) -> None:
        sessions = apps.get_model("discovery", "StoredSession").objects
        await sessions.acreate(key=token_urlsafe(), revision=1, state=str(click), used_on=date.today())
        rows = np.argpartition(self.vectors @ self.vectors[click["id"]], -PAGE)[-PAGE:]
        await self.send_json({"type": "recommendations", "ack": click["id"], "films": rows.tolist()})


def application() -> Any:
    os.environ["DJANGO_SETTINGS_MODULE"] = "recsite.settings"
    django.setup()
    threadpool_limits(1)
    return BareSocket.as_asgi()
