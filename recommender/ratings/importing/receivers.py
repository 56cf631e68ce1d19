"""How imported ratings follow the catalogue."""

from django.dispatch import receiver

from recommender.catalogue.signals import films_merging, import_undone
from recommender.ratings.importing import actions


@receiver(films_merging)
def follow_merge(loser: int, keeper: int, **signal: object) -> None:
    actions.move_film(loser, keeper)


@receiver(import_undone)
def follow_undo(fingerprint: str, **signal: object) -> None:
    actions.remove_source(fingerprint)
