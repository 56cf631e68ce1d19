"""Training and saving the rating network that every member starts from."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content.careers import Careers
from recommender.engine.content.features import take
from recommender.engine.members.layers import Layers
from recommender.engine.members.rating import CAREERS, GUESSES, PROFILES, TRUNK, inputs_of
from training.corpus import Corpus
from training.export import export
from training.fitting import Curve
from training.members.network import fit_network
from training.members.profiles import Table, fit_profiles
from training.members.trial import Raters
from training.options import Progress, part

CAREER_FILMS = 20_000
GUESSED_SHARE = 0.1
"""Of the films that a training rater meets, this share is treated as new."""


class Base(NamedTuple):
    layers: Layers
    features: Floats  # what the layers read of each film
    raters: Raters
    curve: Curve | None  # None where too few films are rated to train on


def fit_base(corpus: Corpus, story: Floats, folder: Path, progress: Progress) -> Base:
    """Writes the frozen part of the network."""
    best_known = np.argsort(-corpus.renown, kind="stable")[:CAREER_FILMS]
    films = [corpus.films[row] for row in best_known]
    careers = Careers.of(films, take(corpus.features, best_known), story[best_known])
    extended = careers.extend(corpus.films, corpus.features, story)
    profiles = fit_profiles(corpus, extended, part(progress, 0, 0.75))

    def inputs(table: Table) -> Floats:
        return inputs_of(*table, extended, story)

    guessed, without_fold = inputs(profiles.guessed), list(map(inputs, profiles.without_fold))
    network, layers, curve = fit_network(corpus, guessed, without_fold, part(progress, 0.75, 1))

    careers.save(folder / CAREERS)
    profiles.guesses.save(folder / GUESSES)
    _save_rated(profiles.learned, corpus.ids, folder / PROFILES)
    export(network.trunk, folder / TRUNK)

    rng = np.random.default_rng(corpus.seed)
    met = [np.where(rng.random((len(story), 1)) < GUESSED_SHARE, guessed, known) for known in without_fold]
    raters = Raters(corpus.ratings, list(map(network.features, met)))
    return Base(layers, network.features(inputs(profiles.learned)), raters, curve)


def _save_rated(table: Table, ids: Ints, path: Path) -> None:
    rated = np.flatnonzero(table.sureness)
    rated = rated[np.argsort(ids[rated])]
    np.savez(path, films=ids[rated], profiles=table.profiles[rated], sureness=table.sureness[rated])
