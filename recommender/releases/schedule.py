"""When enough has changed to train again."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from recommender.catalogue.models import Film
from recommender.operations.models import Job
from recommender.ratings.reading import rating_total
from recommender.releases.actions import TRAIN
from recommender.releases.models import Release

SHARE = 0.1
FEWEST_FILMS, FEWEST_RATINGS = 50, 500
REST_AFTER_SUCCESS = timedelta(minutes=15)
REST_AFTER_FAILURE = timedelta(hours=6)


def training_is_due() -> bool:
    if not settings.AUTO_TRAIN or Job.objects.filter(state__in=Job.OPEN).exists() or _resting():
        return False
    # Measured from the newest release and not the live one, or a rollback would be undone at once.
    release = Release.objects.first()
    if release is None or Release.live() is None:
        return Film.objects.exists()
    films = Film.objects.filter(revision__gt=release.catalogue_revision).count()
    ratings = abs(rating_total() - release.rating_count)
    return films >= max(FEWEST_FILMS, SHARE * release.film_count) or ratings >= max(
        FEWEST_RATINGS, SHARE * release.rating_count
    )


def _resting() -> bool:
    last = Job.objects.filter(kind=TRAIN).first()
    if last is None:
        return False
    return timezone.now() - last.alive_at < (REST_AFTER_SUCCESS if last.state == Job.State.DONE else REST_AFTER_FAILURE)
