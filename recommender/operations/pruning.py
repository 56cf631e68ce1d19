"""Deleting the records of jobs that have ended."""

from datetime import timedelta

from django.utils import timezone

from recommender.operations.models import Job

KEPT = timedelta(days=30)


def prune_jobs() -> None:
    Job.objects.filter(alive_at__lt=timezone.now() - KEPT).exclude(state__in=Job.OPEN).delete()


def clear_failed_jobs() -> None:
    Job.objects.filter(state=Job.State.FAILED).delete()
