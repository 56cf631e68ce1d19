import numpy as np

from recommender.catalogue.models import Film
from recommender.ratings.models import Rater


def histories():
    """Each imported rater's (title, stars), oldest first."""
    titles = dict(Film.objects.values_list("pk", "title"))
    return {
        f"{rater.source} {rater.name}": [
            (titles[film], half / 2)
            for film, half in zip(np.frombuffer(rater.films, "<i4"), bytes(rater.stars), strict=True)
        ]
        for rater in Rater.objects.all()
    }
