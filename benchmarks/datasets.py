"""Real films and ratings for the models' benchmarks, read as the site reads them."""

import os
import tempfile
from pathlib import Path

import django
import numpy as np
from django.core.management import call_command

from recommender.engine.films import Film, Ratings


def imported(films: Path, ratings: Path | None) -> tuple[list[Film], Ratings]:
    """The files go through import_films and import_ratings, into a home that is then thrown away."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
        os.environ.update(MATINEE_HOME=home, MATINEE_AUTO_TRAIN="off", DJANGO_SETTINGS_MODULE="recsite.settings")
        django.setup()
        from recommender.catalogue import models, reading
        from recommender.ratings.reading import all_ratings

        call_command("import_films", films)
        if ratings:
            call_command("import_ratings", ratings)
        catalogue = reading.read_films(models.Film.objects.order_by("id"))
        return catalogue, all_ratings(np.array([film.id for film in catalogue]))
