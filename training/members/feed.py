"""Training what chooses a member's feed, and weighing its parts on raters that it has not seen."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from recommender.engine.affinity import AFFINITY, AUTOENCODER, interest, linear_signal
from recommender.engine.films import Floats, Ints
from recommender.engine.layers import FEATURES
from training.corpus import Corpus
from training.evaluation.findings import Measures
from training.export import export
from training.fitting import Curve
from training.members.autoencoder import fit_autoencoder, fit_linear
from training.members.base import ids_of
from training.members.profiles import COLUMNS
from training.members.trial import Trial
from training.options import Progress, part

MOST_FILMS = 3500
LEAST_RATERS, LEAST_FILMS, LEAST_RATINGS = 50, 50, 4
USUAL_BLEND = np.array([0.4, 0.7, 0.6])
BLEND_DOUBT = 30.0


class Feed(NamedTuple):
    curve: Curve
    blend: Floats  # of the deep autoencoder, the linear one, and the personal model's probability of a like
    rows: Ints
    film_vectors: Floats
    tastes: Floats  # this and the rest are of the raters on trial
    rankings: dict[str, dict[str, Measures]]
    ranks: dict[str, Ints]


def fit_feed(
    corpus: Corpus, features: Floats, trials: Sequence[Trial], folder: Path, progress: Progress
) -> Feed | None:
    """Writes what `engine.affinity.Affinity` reads, unless there are too few ratings to learn from."""
    raters, films, stars, liked = corpus.ratings
    ids, counts = ids_of(corpus), np.bincount(films, minlength=len(corpus.films))
    rows = np.argsort(-counts, kind="stable")[: min(MOST_FILMS, (counts >= LEAST_RATINGS).sum())]
    rows = rows[np.argsort(ids[rows])]
    if len(rows) < LEAST_FILMS or raters.max(initial=0) < LEAST_RATERS or not trials:
        return None
    cells = raters.astype(np.int32), films.astype(np.int32)
    everyone = csr_array((interest(stars, liked), cells), (raters.max() + 1, len(ids)))[:, rows]
    on_trial = [trial.rater for trial in trials]
    others = everyone[np.setdiff1d(np.arange(everyone.shape[0]), on_trial)]
    whole = everyone[on_trial].toarray()
    shown = whole * [np.isin(rows, trial.shown) for trial in trials]

    network, curve = fit_autoencoder(
        others, (shown, whole - shown), corpus.seed, corpus.effort, part(progress, 0, 0.85)
    )
    liking = np.array([-np.logaddexp(0, -trial.layers.outputs(trial.features[rows])[1]) for trial in trials])
    signals = np.stack([network.scores(shown), linear_signal(shown @ fit_linear(others)), liking], axis=-1)
    wanted = [_hidden_likes(trial, rows) for trial in trials]
    blend = _blend(signals, shown > 0, np.array([np.isin(np.arange(len(rows)), likes) for likes in wanted]))
    scores = {
        "Matinee": signals @ blend,
        "Deep autoencoder alone": signals[..., 0],
        "EASE alone": signals[..., 1],
        "Popularity": counts[rows],
    }
    judged = _judge(
        {name: np.where(shown > 0, -np.inf, values) for name, values in scores.items()}, wanted, counts[rows]
    )
    progress(0.92)

    export(network.model, folder / AUTOENCODER)
    linear = fit_linear(everyone).astype(np.float16)
    np.savez(folder / AFFINITY, films=ids[rows], linear=linear, blend=blend, spread=_spread(features[rows]))
    return Feed(curve, blend, rows, network.film_vectors(), network.latent(whole), *judged)


def _hidden_likes(trial: Trial, rows: Ints) -> Ints:
    """Places in `rows`, oldest like first."""
    return np.nonzero(trial.likes[~np.isin(trial.likes, trial.shown), None] == rows)[1]


def _judge(
    scores: dict[str, Floats], wanted: Sequence[Ints], counts: Ints
) -> tuple[dict[str, dict[str, Measures]], dict[str, Ints]]:
    """Each ranker's measures, and where it puts each rater's latest hidden like."""
    raters = [rater for rater, likes in enumerate(wanted) if len(likes)]
    if not raters:
        return {}, {}
    wanted, latest = [wanted[rater] for rater in raters], np.array([wanted[rater][-1:] for rater in raters])
    lists = {name: np.argsort(-values[raters], axis=1) for name, values in scores.items()}
    measures = {name: Measures.of(list(ranked), wanted, len(counts), counts) for name, ranked in lists.items()}
    return {"A member's feed": measures}, {name: (ranked == latest).argmax(1) + 1 for name, ranked in lists.items()}


def _blend(signals: Floats, shown: np.ndarray, wanted: np.ndarray) -> Floats:
    """The weights under which the hidden likes are most probable among the films not shown."""
    shares = (wanted / np.maximum(wanted.sum(axis=1, keepdims=True), 1) ** 0.5).astype(np.float32)

    def loss(blend: np.ndarray) -> tuple[float, np.ndarray]:
        chances = log_softmax(signals @ blend.astype(np.float32) - np.float32(50) * shown, axis=1)
        slope = np.tensordot(np.exp(chances) * shares.sum(axis=1, keepdims=True) - shares, signals, 2)
        drift = blend - USUAL_BLEND
        return BLEND_DOUBT * drift @ drift - np.sum(shares * chances, dtype=float), slope + 2 * BLEND_DOUBT * drift

    return minimize(loss, USUAL_BLEND, jac=True, bounds=[(0, None)] * 3, options={"maxiter": 15}).x.astype(np.float32)


def _spread(features: Floats) -> Floats:
    """From the covered films' scores to the weights of the profile columns that best repeat them."""
    profiles = features[:, : 1 + COLUMNS].astype(float)
    ridge = np.diag([0] + [5.0] * COLUMNS)
    spread = np.linalg.solve(profiles.T @ profiles + ridge, profiles.T)
    return np.pad(spread, ((0, FEATURES - len(spread)), (0, 0))).astype(np.float32)
