"""Learning from ratings what goes with what, and carrying that over to films that nobody has rated."""

from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras import ops

from recommender.engine.content import take
from recommender.engine.films import Floats
from recommender.engine.learned import GUESSES, LEARNED, profiles
from recommender.engine.regression import Regression
from recommender.engine.session import LONGEST, marks
from training.corpus import Corpus
from training.export import export
from training.fitting import fit
from training.likes import Verdicts, taste_factors
from training.network import Trainer
from training.options import Options, Progress, part
from training.ridge import MOST_ROWS, Ridge
from training.sessions import Sessions, Tags
from training.skipgram import company_vectors


def fit_tastes(
    corpus: Corpus, verdicts: Verdicts, story: Floats, folder: Path, options: Options, progress: Progress
) -> dict[str, Any]:
    rng = np.random.default_rng(options.seed)
    held, kept = map(verdicts.among, np.split(rng.permutation(len(verdicts)), [min(len(verdicts) // 10, 400)]))
    features, popularity = take(corpus.features, verdicts.rows), verdicts.popularity
    anchors = np.arange(min(len(popularity), MOST_ROWS))
    ridge = Ridge(features, anchors)
    factors = taste_factors(kept, 48, options.seed)
    values = np.c_[factors, np.log1p(popularity) / 3]
    regression, honest = ridge.fit(values[anchors])
    guesses = np.vstack([honest, regression.predict(take(features, slice(len(anchors), None)))])
    tags = Tags.of([corpus.films[row] for row in verdicts.rows], popularity)
    table = profiles(features, guesses, story[verdicts.rows])
    table = np.vstack([table, tags.carried.T @ table / np.maximum(tags.carried.sum(axis=0), 1)[:, None]])

    network = Trainer(table, popularity)
    steps = max(options.steps(min(len(kept), 3000) + 500), 100)
    network.compile(keras.optimizers.Adam(keras.optimizers.schedules.CosineDecay(4e-3, steps)), jit_compile=False)
    unseen = tuple(Sessions(held, tags, factors, options.seed).batch())
    batches = map(tuple, Sessions(kept, tags, factors, options.seed))
    curve = fit(network, batches, steps, lambda: float(network(unseen)), part(progress, 0.05, 0.85), patience=4)

    sources, targets = map(ops.convert_to_numpy, network.vectors())
    count = len(popularity)
    targets = np.c_[targets[:count], ops.convert_to_numpy(network.biases)]
    direct, _ = ridge.fit(np.c_[sources[:count], targets][anchors])
    both = np.c_[regression.coefficients, direct.coefficients], np.r_[regression.mean, direct.mean]
    Regression(ridge.anchors, *both).save(folder / GUESSES)
    kernel, bias = network.tower.get_weights()
    kernel[-1] += bias
    np.savez(
        folder / LEARNED,
        films=[corpus.films[row].id for row in verdicts.rows],
        target=targets,
        source=sources[:count],
        company=company_vectors(corpus.ratings, len(story), options, part(progress, 0.85, 1))[verdicts.rows],
        tags=tags.keys,
        tag_sources=sources[count:],
        tower=kernel,
    )
    export(network.serving(), folder / "session.onnx")

    likes = held.likes.toarray()
    clicks = np.argsort(-likes * rng.random(likes.shape), axis=1)[:, :LONGEST]
    weights = np.broadcast_to(np.arange(LONGEST) >= LONGEST - 2, clicks.shape).astype(np.float32)
    clicks = np.roll(clicks, -2, axis=1)
    query, _ = network.reader(sources[clicks], marks(weights > 0, weights < 0, weights))
    scores = ops.convert_to_numpy(query) @ targets[:, :-1].T + targets[:, -1]
    np.put_along_axis(likes, clicks[:, -2:], -1, axis=1)
    validation = {"ndcg": _ndcg(scores, likes), "popularity_ndcg": _ndcg(kept.popularity, likes)}
    return {"curves": {"session network": curve}, "validation": validation, "blend": {"story": 0.5, "aversion": 1.5}}


def _ndcg(scores: Floats, likes: Floats) -> float:
    discount = 1 / np.log2(np.arange(2, 12))
    top = np.argsort(np.where(likes < 0, np.inf, -scores), axis=1)[:, :10]
    gains = np.take_along_axis(likes > 0, top, axis=1) @ discount[: top.shape[1]]
    return float(np.mean(gains / np.cumsum(discount)[np.minimum((likes > 0).sum(axis=1), 10) - 1]))
