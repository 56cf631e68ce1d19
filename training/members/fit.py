"""The members' part of a training run."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from recommender.engine.careers import Careers
from recommender.engine.content import take
from recommender.engine.films import Floats, Ints
from recommender.engine.layers import Layers
from recommender.engine.model import Vectors
from recommender.engine.rating import CAREERS, GUESSES, LAYERS, PROFILES, TRUNK, inputs_of
from recommender.engine.taste_map import TasteMap
from training.corpus import Corpus
from training.export import export
from training.fitting import Curve
from training.members.calibration import platt
from training.members.feed import fit_feed
from training.members.network import fit_network
from training.members.plane import lay_out
from training.members.prior import fit_prior
from training.members.profiles import Table, fit_profiles
from training.members.trial import Raters, Trial, try_out
from training.options import Progress, part

CAREER_FILMS = 20_000
MAP_FILMS = 800
PRIOR_RATERS, PRIOR_RATINGS = 2000, 500
TRIAL_RATERS = 300
LEAST_RATINGS = 5
GUESSED_SHARE = 0.1


# Most products here are small, and on a busy machine the threads of a pool spend their time waiting for each other.
@threadpool_limits.wrap(limits=1)
def fit(corpus: Corpus, vectors: Vectors, folder: Path, progress: Progress) -> dict[str, Any]:
    """Write the rating network, its prior, the autoencoders and the taste map. Returns their part of the manifest."""
    rng = np.random.default_rng(corpus.seed)
    base, features, raters, curve = fit_base(corpus, vectors.story, folder, part(progress, 0, 0.35))
    active = rng.permutation(np.flatnonzero(raters.counts >= LEAST_RATINGS))
    on_trial, others = np.split(active, [min(len(active) // 8, TRIAL_RATERS)])
    examples = [
        raters.examples(rater, rng.permutation(raters.places(rater))[:PRIOR_RATINGS]) for rater in others[:PRIOR_RATERS]
    ]
    prior = fit_prior(base, examples, corpus.effort, part(progress, 0.35, 0.5))
    trials = try_out(base, prior, raters, on_trial, rng)
    if trials:
        prior = prior._replace(
            calibration=platt(_hidden_outputs(trials)[1], np.concatenate([trial.hidden.liked for trial in trials]))
        )
    np.savez(folder / LAYERS, allow_pickle=False, **base._asdict(), **prior._asdict())

    feed = fit_feed(corpus, features, trials, folder, part(progress, 0.55, 0.95))
    rows, places = (feed.rows, feed.film_vectors) if feed else (np.arange(len(features)), vectors.story)
    mapped = np.argsort(-_renown(corpus)[rows], kind="stable")[:MAP_FILMS]
    TasteMap(_ids(corpus)[rows[mapped]], lay_out(places[mapped], corpus.seed)).save(folder)

    curves = {"rating network": curve, "collaborative autoencoder": feed and feed.curve}
    return {
        "curves": {name: curve for name, curve in curves.items() if curve},
        "members": {"blend": feed and feed.blend.tolist(), **_errors(base, trials)},
    }


def fit_base(
    corpus: Corpus, story: Floats, folder: Path, progress: Progress
) -> tuple[Layers, Floats, Raters, Curve | None]:
    """Write the rating network's frozen part. Returns its last layers, and the features of the films that they read."""
    best_known = np.argsort(-_renown(corpus), kind="stable")[:CAREER_FILMS]
    careers = Careers.of(
        [corpus.films[row] for row in best_known], take(corpus.features, best_known), story[best_known]
    )
    extended = careers.extend(corpus.films, corpus.features, story)
    profiles = fit_profiles(corpus, extended, part(progress, 0, 0.75))

    def inputs(table: Table) -> Floats:
        return inputs_of(*table, extended, story)

    guessed, without_fold = inputs(profiles.guessed), list(map(inputs, profiles.without_fold))
    network, base, curve = fit_network(corpus, guessed, without_fold, part(progress, 0.75, 1))

    careers.save(folder / CAREERS)
    profiles.guesses.save(folder / GUESSES)
    export(network.trunk, folder / TRUNK)
    ids, rated = _ids(corpus), np.flatnonzero(profiles.learned.sureness)
    rated = rated[np.argsort(ids[rated])]
    np.savez(
        folder / PROFILES,
        films=ids[rated],
        profiles=profiles.learned.profiles[rated],
        sureness=profiles.learned.sureness[rated],
    )

    rng = np.random.default_rng(corpus.seed)
    met = [np.where(rng.random((len(ids), 1)) < GUESSED_SHARE, guessed, known) for known in without_fold]
    return (
        base,
        network.features(inputs(profiles.learned)),
        Raters(corpus.ratings, list(map(network.features, met))),
        curve,
    )


def _ids(corpus: Corpus) -> Ints:
    return np.array([film.id for film in corpus.films], np.int64)


def _renown(corpus: Corpus) -> np.ndarray:
    """Ratings here, with votes elsewhere to break ties."""
    votes = np.array([film.votes or 0 for film in corpus.films])
    return np.bincount(corpus.ratings.films, minlength=len(votes)) + votes / (votes.max() + 1)


def _hidden_outputs(trials: Sequence[Trial]) -> Floats:
    return np.hstack([trial.layers.outputs(trial.hidden.features) for trial in trials])


def _errors(base: Layers, trials: Sequence[Trial]) -> dict[str, float]:
    """RMSE in stars on the hidden ratings of the raters on trial."""
    stars = np.concatenate([trial.hidden.stars for trial in trials] or [[]])
    if np.isnan(stars).all():
        return {}
    guesses = {"error": trials, "base_error": [trial._replace(layers=base) for trial in trials]}
    return {
        name: float(np.sqrt(np.nanmean((_hidden_outputs(tried)[0] - stars) ** 2))) for name, tried in guesses.items()
    }
