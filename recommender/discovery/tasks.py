from django.core.management import call_command

from recommender.discovery import actions
from recommender.operations.queues import sweep


@sweep(seconds=3600)
def expire_sessions() -> None:
    actions.expire()
    call_command("clearsessions")
