"""How well the rating network predicts the mean rating of films that it has not seen, from their content alone.

python -m benchmarks.mean_rating FILMS [RATINGS]

The files are any that import_films and import_ratings read. With RATINGS, the films that have 20 likes are judged
against their mean rating; without, every film against the catalogue's own `rating`.
"""

import argparse
import dataclasses
import os
import tempfile
from pathlib import Path

import django
import numpy as np
from django.core.management import call_command
from sklearn.linear_model import RidgeCV
from sklearn.metrics import r2_score, roc_auc_score
from sklearn.model_selection import KFold
from threadpoolctl import threadpool_limits

from recommender.engine.content import Features, joined, take
from recommender.engine.films import Film, Floats, Ints, Ratings
from recommender.engine.rating import FrozenLayers
from training.content import fit_content, fit_stories
from training.corpus import Corpus, by_row
from training.members.base import fit_base
from training.options import Options

LEAST_LIKES = 20
RECOMMENDED = 3.5  # 7 of 10


def imported(home: Path, films: Path, ratings: Path | None) -> tuple[list[Film], Ratings]:
    """The files as the site reads them."""
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)
    os.environ.update(MATINEE_HOME=str(home), MATINEE_AUTO_TRAIN="off", DJANGO_SETTINGS_MODULE="recsite.settings")
    django.setup()
    from recommender.catalogue import models, reading
    from recommender.ratings.reading import all_ratings

    call_command("import_films", films)
    if ratings:
        call_command("import_ratings", ratings)
    catalogue = reading.read_films(models.Film.objects.order_by("id"))
    return catalogue, all_ratings(np.array([film.id for film in catalogue]))


def true_means(films: list[Film], ratings: Ratings) -> tuple[Floats, Ints]:
    """Each film's mean in stars, and the rows to judge."""
    if not len(ratings.films):
        outside = np.array([(film.rating or 0) / 2 for film in films], np.float32)
        return outside, np.flatnonzero(outside)
    _, rows, stars, liked = by_row(ratings, films)
    means = np.bincount(rows, stars, len(films)) / np.maximum(np.bincount(rows, minlength=len(films)), 1)
    return means.astype(np.float32), np.flatnonzero(np.bincount(rows[liked]) >= LEAST_LIKES)


@threadpool_limits.wrap(limits=1)
def predicted(films: list[Film], ratings: Ratings, features: Features, unseen: Ints, folder: Path) -> Floats:
    """Stars and the probability of a like, (2, unseen), from a network trained on the other films."""
    known = np.setdiff1d(np.arange(len(films)), unseen)
    story, catalogue = fit_stories(take(features, known))(features), [films[row] for row in known]
    corpus = Corpus(catalogue, by_row(ratings, catalogue), take(features, known), seed=0, effort=1)
    base = fit_base(corpus, story[known], folder, lambda done: None)
    frozen = FrozenLayers(folder)([films[row] for row in unseen], take(features, unseen), story[unseen])
    return np.array(base.layers.predict(frozen))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("films", type=Path)
    parser.add_argument("ratings", type=Path, nargs="?")
    parser.add_argument("--encoder", default="auto")
    parser.add_argument("--folds", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        films, ratings = imported(folder / "home", arguments.films, arguments.ratings)
        means, judged = true_means(films, ratings)
        bare = [dataclasses.replace(film, rating=None, votes=None) for film in films]
        fitted = fit_content(bare, Options(arguments.encoder), folder, lambda done: None)
        features = fitted.content.read(bare)
        flat = joined(features)
        (stars, chance), ridge = np.zeros((2, len(films))), np.zeros(len(films))
        for kept, unseen in KFold(arguments.folds, shuffle=True, random_state=0).split(judged):
            kept, unseen = judged[kept], judged[unseen]
            stars[unseen], chance[unseen] = predicted(films, ratings, features, unseen, folder)
            ridge[unseen] = RidgeCV(np.logspace(0, 2, 5)).fit(flat[kept], means[kept]).predict(flat[unseen])

    truth = means[judged]
    good = truth >= RECOMMENDED
    print(f"{len(judged):,} films in {arguments.folds} folds, {good.mean():.1%} at 7 of 10 or more; {fitted.encoder}")
    for notice in fitted.notices:
        print(notice)
    for name, guess, score in (("rating network", stars, chance), ("ridge regression", ridge, ridge)):
        accuracy = np.mean((guess[judged] >= RECOMMENDED) == good)
        area = roc_auc_score(good, score[judged])
        print(f"{name:18} R² {r2_score(truth, guess[judged]):.3f}   accuracy {accuracy:.3f}   ROC AUC {area:.3f}")


if __name__ == "__main__":
    main()
