from django.dispatch import receiver

from recommender.catalogue.signals import films_changed
from recommender.operations import changes
from recommender.operations.jobs import Progress, no_progress
from recommender.releases import actions, vectors


@receiver(films_changed)
def embed_changed_films(progress: Progress = no_progress, **_: object) -> None:
    if release := actions.usable_release():
        vectors.fill(release, progress)
    changes.announce(changes.VECTORS)
