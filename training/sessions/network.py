"""The session network: a content tower that places films, and a reader that turns clicks into a query."""

from typing import Any

import keras
import numpy as np
from keras import layers, ops

from recommender.engine.arrays import Floats
from recommender.engine.sessions.network import MEMORY
from training.fitting import Network

WIDTH = 96
STATE = 48
HIDDEN = 256
OFFSET_DROPOUT = 0.15
DECAY = 5e-6
TAG_LOSS = 0.1


class Reader(layers.Layer):
    """A two-layer LSTM over the latest clicks, beside three pooled sums of the whole session."""

    def __init__(self, state: int = STATE, unroll: bool = True) -> None:
        super().__init__()
        self.memory = [layers.LSTM(state, return_sequences=True, unroll=unroll) for _ in range(2)]
        self.hidden = layers.Dense(HIDDEN, activation="relu")
        self.noise = layers.Dropout(0.1)
        self.film_head = layers.Dense(WIDTH)

    def call(self, vectors: Any, marks: Any, training: bool = False) -> Any:
        counts = ops.sum(marks, axis=1)
        pooled = ops.matmul(ops.swapaxes(marks, 1, 2), vectors) / ops.sqrt(ops.maximum(counts, 1))[..., None]
        kinds = ops.reshape(ops.sign(marks[:, -MEMORY:]), (-1, MEMORY, 3))
        signed = ops.reshape(vectors[:, -MEMORY:], (-1, MEMORY, WIDTH)) * (kinds[..., :1] - kinds[..., 1:2])
        state = self.remember(ops.concatenate([signed, kinds], axis=-1))[:, -1]
        state = ops.concatenate([state, ops.log(1 + counts)], axis=-1)
        return self.decide(state, ops.reshape(pooled, (-1, 3 * WIDTH)), training)

    def compute_output_shape(self, vectors_shape: Any, marks_shape: Any) -> Any:
        return vectors_shape[0], WIDTH

    def remember(self, clicks: Any) -> Any:
        for layer in self.memory:
            clicks = layer(clicks)
        return clicks

    def decide(self, state: Any, pooled: Any, training: bool) -> Any:
        hidden = self.noise(self.hidden(ops.concatenate([state, pooled], axis=-1)), training=training)
        return self.film_head(ops.concatenate([hidden, pooled[..., :WIDTH]], axis=-1))


class Trainer(Network):
    """A film's vector is the tower's reading of its profile plus an offset learned from its ratings.

    The one vector serves both when the film is clicked and when it is ranked.
    """

    def __init__(self, profiles: Floats, popularity: Floats) -> None:
        """`profiles` has a row for each film, then one for each tag."""
        super().__init__()
        self.profiles = self.add_weight(profiles.shape, keras.initializers.Constant(profiles), trainable=False)
        self.tower = self.add_weight((profiles.shape[1], WIDTH), "glorot_normal")
        self.offsets = self.add_weight((len(profiles), WIDTH), "zeros")
        self.biases = self.add_weight(popularity.shape, keras.initializers.Constant(np.log(popularity + 0.5)))
        self.forget = layers.Dropout(OFFSET_DROPOUT, noise_shape=(None, 1))
        self.reader = Reader()
        self.tag_head = layers.Dense(len(profiles) - len(popularity), activation="log_softmax")
        # The fewer the likes, the more a film is held to what its content says.
        self.decay = float(np.clip(DECAY * (450_000 / popularity.sum()) ** 1.9, 1e-6, 2e-3))

    def vectors(self, training: bool = False) -> Any:
        """Some offsets are hidden in training, so that a film's content alone serves too."""
        offsets = self.forget(self.offsets, training=True) * (1 - OFFSET_DROPOUT) if training else self.offsets
        return ops.matmul(self.profiles, self.tower) + offsets

    def call(self, batch: Any, training: bool = False) -> Any:
        clicks, marks, candidates, wanted, wanted_tags = batch
        vectors = self.vectors(training)
        query = self.reader(ops.take(vectors, clicks, axis=0), marks, training=training)
        scores = ops.matmul(query, ops.transpose(ops.take(vectors, candidates, axis=0)))
        scores = ops.where(wanted < 0, -30.0, scores + ops.take(self.biases, candidates))
        films = _cross_entropy(ops.log_softmax(scores), ops.relu(wanted))
        tags = _cross_entropy(self.tag_head(query[: ops.shape(wanted_tags)[0]]), wanted_tags)
        return films + TAG_LOSS * tags + self.decay * self._size()

    def _size(self) -> Any:
        kernels = self.tower, self.reader.hidden.kernel, self.reader.film_head.kernel
        return ops.sum(ops.square(self.offsets)) + 0.3 * sum(ops.sum(ops.square(kernel)) for kernel in kernels)

    def serving(self) -> keras.Model:
        # Unrolled, an LSTM trains faster. As a plain loop, it is exported as one ONNX operator and not a hundred.
        for layer in self.reader.memory:
            layer.unroll = layer.use_cudnn = False
        inputs = [keras.Input((None, WIDTH), 1, name="vectors"), keras.Input((None, 3), 1, name="marks")]
        query = self.reader(*inputs)
        return keras.Model(inputs, [query, self.tag_head(query)])


def _cross_entropy(log_probabilities: Any, wanted: Any) -> Any:
    """Every like counts alike, so a film's score follows the chance that it is liked, however many others are."""
    return -ops.sum(wanted * log_probabilities) / ops.maximum(ops.sum(wanted), 1)
