"""Every write to a member's lists."""

from collections.abc import Collection

from django.db import transaction

from recommender.members.lists.models import Mark
from recommender.operations import changes


@transaction.atomic
def mark(member_id: int, kind: str, film_ids: Collection[int], on: bool = True) -> None:
    if on:
        marks = [Mark(member_id=member_id, kind=kind, film_id=film_id) for film_id in film_ids]
        Mark.objects.bulk_create(marks, ignore_conflicts=True)
    else:
        Mark.objects.filter(member_id=member_id, kind=kind, film_id__in=film_ids).delete()
    changes.announce(changes.member_topic(member_id))
