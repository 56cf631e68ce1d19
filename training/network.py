"""The session network: a content tower that places films, and a reader that turns clicks into a query."""

from typing import Any

import keras
import numpy as np
from keras import layers, ops

from recommender.engine.films import Floats
from recommender.engine.session import MEMORY
from training.fitting import Network

WIDTH = 96
STATE = 64
HIDDEN = 256
OFFSET_DROPOUT = 0.15
OFFSET_DECAY = 2e-4
TAG_LOSS = 0.1


class Reader(layers.Layer):
    """A two-layer LSTM over the latest clicks, beside the pooled likes and dislikes of the whole session."""

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.memory = [layers.LSTM(STATE, return_sequences=True, unroll=True) for _ in range(2)]
        self.hidden = layers.Dense(HIDDEN, activation="relu")
        self.noise = layers.Dropout(0.1)
        self.film_head = layers.Dense(WIDTH)
        self.tag_head = layers.Dense(tags)

    def call(self, sources: Any, marks: Any, training: bool = False) -> tuple[Any, Any]:
        counts = ops.sum(marks, axis=1)
        pooled = ops.matmul(ops.swapaxes(marks, 1, 2), sources) / ops.sqrt(ops.maximum(counts, 1))[..., None]
        summary = [ops.reshape(pooled, (-1, 3 * WIDTH)), ops.log(1 + counts)]
        kinds = ops.reshape(ops.sign(marks[:, -MEMORY:]), (-1, MEMORY, 3))
        latest = ops.reshape(sources[:, -MEMORY:], (-1, MEMORY, WIDTH))
        states = ops.concatenate([latest * (kinds[..., :1] - kinds[..., 1:2]), kinds], axis=-1)
        for layer in self.memory:
            states = layer(states)
        summary = ops.concatenate([states[:, -1], *summary], axis=-1)
        hidden = self.noise(self.hidden(summary), training=training)
        query = self.film_head(ops.concatenate([hidden, pooled[:, 0]], axis=-1))
        return query, ops.log_softmax(self.tag_head(query))


class Trainer(Network):
    """A film's vectors are the tower's reading of its profile plus an offset learned from its ratings."""

    def __init__(self, profiles: Floats, popularity: Floats) -> None:
        """`profiles` has a row for each film, then one for each tag."""
        super().__init__()
        self.profiles = self.add_weight(profiles.shape, keras.initializers.Constant(profiles), trainable=False)
        self.tower = keras.Sequential([keras.Input(profiles.shape[1:]), layers.Dense(2 * WIDTH)])
        self.offsets = self.add_weight((len(profiles), 2 * WIDTH), "zeros")
        self.biases = self.add_weight(popularity.shape, keras.initializers.Constant(np.log(popularity + 0.5)))
        self.forget = layers.Dropout(OFFSET_DROPOUT, noise_shape=(None, 1))
        self.reader = Reader(len(profiles) - len(popularity))

    def vectors(self, training: bool = False) -> tuple[Any, Any]:
        """Sources and targets. Some offsets are hidden in training, so that a film's content alone serves too."""
        offsets = self.forget(self.offsets, training=True) * (1 - OFFSET_DROPOUT) if training else self.offsets
        return ops.split(self.tower(self.profiles) + offsets, 2, axis=1)

    def call(self, batch: Any, training: bool = False) -> Any:
        clicks, marks, candidates, wanted, wanted_tags = batch
        sources, targets = self.vectors(training)
        query, tags = self.reader(ops.take(sources, clicks, axis=0), marks, training=training)
        scores = ops.matmul(query, ops.transpose(ops.take(targets, candidates, axis=0)))
        scores = ops.where(wanted < 0, -30.0, scores + ops.take(self.biases, candidates))
        films = _cross_entropy(ops.log_softmax(scores), ops.relu(wanted))
        return films + TAG_LOSS * _cross_entropy(tags, wanted_tags) + OFFSET_DECAY * ops.sum(self.offsets**2)

    def serving(self) -> keras.Model:
        inputs = [keras.Input((None, WIDTH), 1, name="sources"), keras.Input((None, 3), 1, name="marks")]
        return keras.Model(inputs, self.reader(*inputs))


def _cross_entropy(log_probabilities: Any, wanted: Any) -> Any:
    return -ops.sum(wanted * log_probabilities) / ops.maximum(ops.sum(wanted), 1)
