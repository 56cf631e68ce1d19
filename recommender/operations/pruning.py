from datetime import datetime

from django.db.models import Max

from recommender.operations.models import Job


def prune_jobs(ended_before: datetime) -> None:
    """The newest job of each kind stays, because schedules are counted from it."""
    newest = Job.objects.order_by().values("kind").annotate(newest=Max("id")).values("newest")
    Job.objects.filter(alive_at__lt=ended_before).exclude(state__in=Job.OPEN).exclude(pk__in=newest).delete()
