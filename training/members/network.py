"""The rating network, trained on everyone: how a film will be rated by someone of whom nothing is known."""

from collections.abc import Iterator
from typing import Any

import keras
import numpy as np
from keras import layers, ops

from recommender.engine.arrays import Floats
from recommender.engine.members.layers import BASIS, FEATURES, FIRST, SECOND, Layers
from training.corpus import Corpus
from training.fitting import Curve, Network, fit
from training.members.calibration import platt
from training.members.cases import Cases, cases_of
from training.members.columns import MEAN, SURENESS
from training.members.evidence import USUAL_GAIN, USUAL_STARS
from training.options import Progress

HIDDEN, DROPOUT = 64, 0.3
BATCH = 512
RATE, WEIGHT_DECAY = 3e-3, 1.0
LEAST_STEPS, MOST_STEPS, FILMS_A_STEP = 10, 400, 10
HELD_OUT_SHARE, LEAST_HELD_OUT = 0.15, 10  # of the films
HEAVIEST = 50
"""In training, no case counts as more ratings than this."""
DOUBT = 500
"""How hard the heads are pulled to their start, in films' worth."""


class RatingNetwork(Network):
    """A trunk that stays frozen for members, then three layers: two hidden ones, and the heads for stars and a like."""

    def __init__(self, width: int, like_share: float, pull: float) -> None:
        super().__init__()
        self.like_share, self.pull = like_share, pull
        inputs = keras.Input((width,), name="inputs")
        hidden = layers.Dropout(DROPOUT)(layers.Dense(HIDDEN, activation="relu")(inputs))
        learned = layers.Dense(FEATURES - 1 - width, activation="tanh")(hidden)
        ones = inputs[:, :1] * 0 + 1
        self.trunk = keras.Model(inputs, ops.concatenate([ones, inputs, learned], axis=1))
        self.first = self.add_weight(shape=(FEATURES, FIRST), initializer="glorot_uniform")
        self.second = self.add_weight(shape=(FIRST, SECOND), initializer="glorot_uniform")
        self.change = self.add_weight(shape=(BASIS, 2), initializer="zeros")
        # Training starts from "the film's mean rating", and the pull leads back there.
        self.start = np.zeros((BASIS, 2), np.float32)
        self.start[0], self.start[1 + MEAN] = (USUAL_STARS, 0), (1, USUAL_GAIN)

    def last_layers(self) -> Layers:
        return Layers(ops.convert_to_tensor(self.first), ops.convert_to_tensor(self.second), self.change + self.start)

    def call(self, batch: tuple[Any, ...], training: bool = False) -> Any:
        cases, last = Cases._make(batch), self.last_layers()
        stars, odds = ops.unstack(last.basis(self.trunk(cases.inputs, training=training), ops) @ last.heads, axis=1)
        # Each class weighs the same in all, however rare it is. Calibration undoes the bias that this gives.
        likes = cases.liked * ops.softplus(-odds) / self.like_share
        others = (1 - cases.liked) * ops.softplus(odds) / (1 - self.like_share)
        losses = cases.starred * (stars - cases.stars) ** 2 + (likes + others) / 2
        drift = self.pull * ops.sum(self.change[1:] ** 2) if training else 0
        return ops.sum(losses * cases.weight) / ops.sum(cases.weight) + drift

    def features(self, inputs: Floats) -> Floats:
        return ops.convert_to_numpy(self.trunk(inputs))


def fit_network(
    corpus: Corpus, guessed: Floats, without_fold: list[Floats], progress: Progress
) -> tuple[RatingNetwork, Layers, Curve | None]:
    """`guessed` and each of `without_fold` hold the inputs of every film. The layers come back calibrated."""
    cases, films = cases_of(corpus, guessed, without_fold)
    like_share = float((cases.liked @ cases.weight + 1) / (cases.weight.sum() + 2))
    rated = len(np.unique(films))
    network, curve = RatingNetwork(guessed.shape[1], like_share, DOUBT / max(rated, 1)), None
    rng = np.random.default_rng(corpus.seed)
    held_out = (rng.random(len(guessed)) < HELD_OUT_SHARE)[films]
    if len(np.unique(films[held_out])) >= LEAST_HELD_OUT:
        steps = max(round(corpus.effort * min(rated / FILMS_A_STEP, MOST_STEPS)), LEAST_STEPS)
        rate = keras.optimizers.schedules.CosineDecay(RATE, steps)
        network.compile(keras.optimizers.AdamW(rate, weight_decay=WEIGHT_DECAY), jit_compile=False)
        # A much-rated film counts for more, but not in proportion, or only a few hundred films would be learned.
        evened = cases._replace(weight=(cases.weight / (1 + cases.weight / HEAVIEST)).astype(np.float32))
        batches, judged = _batches(evened.take(~held_out), rng), tuple(evened.take(held_out))
        curve = fit(network, batches, steps, lambda: float(network(judged)), progress, patience=4)
    return network, _calibrated(network, cases), curve


def _calibrated(network: RatingNetwork, cases: Cases) -> Layers:
    """Here each rating counts alike. Guessed films get a shift of their own: those that people watch beat the guess."""
    last, features = Layers._make(map(np.array, network.last_layers())), network.features(cases.inputs)
    shifts = [0, 1 + SURENESS]  # the feature that is always one, and the sureness
    like_head = last.heads[:, 1]
    scale, *weights = platt(last.outputs(features)[1], features[:, shifts], cases.liked, cases.weight)
    like_head *= scale
    like_head[shifts] += weights
    return last


def _batches(cases: Cases, rng: np.random.Generator) -> Iterator[tuple[Floats, ...]]:
    chances = np.cumsum(cases.weight, dtype=float)
    while True:
        rows = np.searchsorted(chances, rng.random(BATCH) * chances[-1])
        yield tuple(cases.take(rows)._replace(weight=np.ones(BATCH, np.float32)))
