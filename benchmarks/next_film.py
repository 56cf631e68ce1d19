"""The session network's reader on the published next-film task: leave-one-out, full ranking, seen films filtered.

python -m benchmarks.next_film FILMS RATINGS

The files are any that import_films and import_ratings read. Every rating counts, and no content is used.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras import layers, ops
from tqdm import tqdm

from benchmarks.datasets import imported
from recommender.engine.arrays import Ints
from recommender.engine.films import Ratings
from training.fitting import Network, device, practise, prefetched
from training.sessions.network import WIDTH, Reader

WINDOW, BATCH = 40, 64
FADES = (0.6, 0.9, 0.98)
NEVER = 30_000  # the place in a window of a film that the rater never sees


class NextFilm(Network):
    """Answers after every click of a window. The reader's three pooled sums here fade at three speeds."""

    def __init__(self, films: int) -> None:
        super().__init__()
        self.vectors = self.add_weight((films, WIDTH), keras.initializers.RandomNormal(0, 0.1))
        self.biases = self.add_weight((films,), "zeros")
        self.noise = layers.Dropout(0.2)
        self.reader = Reader(state=WIDTH, unroll=False)
        age = np.arange(WINDOW)[:, None] - np.arange(WINDOW)
        pooling = np.stack([(age >= 0) * fade ** np.abs(age) for fade in FADES], axis=1)
        self.pooling = (pooling / np.sqrt(pooling.sum(axis=2, keepdims=True))).reshape(-1, WINDOW).astype(np.float32)

    def queries(self, clicks: Any, training: bool = False) -> Any:
        vectors = self.noise(ops.take(self.vectors, clicks, axis=0), training=training)
        pooled = ops.reshape(ops.einsum("pt,stv->spv", self.pooling, vectors), (-1, WINDOW, 3 * WIDTH))
        return self.reader.decide(self.reader.remember(vectors), pooled, training)

    def scores(self, queries: Any) -> Any:
        return ops.matmul(queries, ops.transpose(self.vectors)) + self.biases

    def call(self, batch: Any, training: bool = False) -> Any:
        clicks, answers, counted, seen_at = batch
        scores = self.scores(ops.reshape(self.queries(clicks, training), (-1, WIDTH)))
        # Films already seen are filtered in the test, so the network need spend nothing on lowering them.
        seen = ops.reshape(seen_at[:, None] <= np.arange(WINDOW, dtype=np.int16)[:, None], (BATCH * WINDOW, -1))
        scores = ops.where(seen, -30.0, scores)
        losses = ops.sparse_categorical_crossentropy(ops.ravel(answers), scores, from_logits=True)
        return ops.sum(losses * ops.ravel(counted)) / ops.sum(counted)


def windows(histories: Sequence[Ints], films: int) -> Iterator[tuple[np.ndarray, ...]]:
    rng, lengths = np.random.default_rng(0), np.array([len(history) for history in histories])
    while True:
        clicks, counted = np.zeros((BATCH, WINDOW + 1), np.int32), np.zeros((BATCH, WINDOW), np.float32)
        seen_at = np.full((BATCH, films), NEVER, np.int16)
        for row, rater in enumerate(rng.choice(len(histories), BATCH, p=lengths / lengths.sum())):
            history = histories[rater]
            start = max(min(int(rng.integers(len(history))) - WINDOW // 2, len(history) - WINDOW - 1), 0)
            window = history[start : start + WINDOW + 1]
            clicks[row, : len(window)], counted[row, : len(window) - 1] = window, 1
            seen_at[row, history] = np.arange(len(history)) - start
        yield clicks[:, :-1], clicks[:, 1:], counted, seen_at


def ranks(network: NextFilm, histories: Sequence[Ints], answers: Ints) -> Ints:
    """How many unseen films score above each answer."""
    latest = [history[-WINDOW:] for history in histories]
    clicks = np.array([np.pad(window, (0, WINDOW - len(window))) for window in latest])
    rows = np.arange(len(histories))
    queries = ops.convert_to_numpy(network.queries(clicks))[rows, [len(window) - 1 for window in latest]]
    scores = np.array(ops.convert_to_numpy(network.scores(queries)))
    for row, history in zip(scores, histories, strict=True):
        row[history] = -np.inf
    return (scores > scores[rows, answers][:, None]).sum(axis=1)


def run(ratings: Ratings, epochs: int) -> None:
    started = time.monotonic()
    ids, films = np.unique(ratings.films, return_inverse=True)
    whole = [history for history in np.split(films, np.flatnonzero(np.diff(ratings.raters)) + 1) if len(history) > 2]
    histories, answers = [history[:-1] for history in whole], np.array([history[-1] for history in whole])
    keras.utils.set_random_seed(0)
    network, steps = NextFilm(len(ids)), epochs * len(films) // (BATCH * WINDOW)
    rate = keras.optimizers.schedules.CosineDecay(0.0, steps, warmup_target=6e-3, warmup_steps=50)
    network.compile(keras.optimizers.AdamW(rate, weight_decay=0.05))
    with prefetched(windows(histories, len(ids))) as batches, tqdm(total=steps, disable=None) as bar:
        practise(network, batches, steps, lambda done: bar.update(), average=False)
    places = ranks(network, histories, answers)
    print(f"{len(whole):,} raters, {len(ids):,} films, {epochs} epochs on {device()}")
    print(f"NDCG@10 {np.mean((places < 10) / np.log2(places + 2)):.4f}   hit rate@10 {np.mean(places < 10):.4f}")
    print(f"{time.monotonic() - started:.0f} s, {time.process_time():.0f} s of processor time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("films", type=Path)
    parser.add_argument("ratings", type=Path)
    parser.add_argument("--epochs", type=int, default=8)
    arguments = parser.parse_args()
    _, ratings = imported(arguments.films, arguments.ratings)
    run(ratings, arguments.epochs)


if __name__ == "__main__":
    main()
