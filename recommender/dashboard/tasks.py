from typing import Any

from celery.signals import worker_ready

from recommender.members.personal.tasks import QUEUE
from recommender.operations import pruning
from recommender.operations.queues import sweep
from recommender.operations.workers import heartbeat


@sweep(seconds=3600)
def prune_records() -> None:
    pruning.prune_jobs()
    heartbeat.forget_the_dead()


@worker_ready.connect
def report_device(sender: Any, **signal: object) -> None:
    """Only the personal worker has TensorFlow loaded. Full training reports its device in the release."""
    if QUEUE in sender.app.amqp.queues.consume_from:
        from training.fitting import device

        heartbeat.report_device(device())
