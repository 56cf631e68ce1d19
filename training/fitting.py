"""The training loop that every network shares."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, TypedDict

import keras
import numpy as np

from training.options import Progress


class Curve(TypedDict):
    """One value a round. Lower is better."""

    loss: list[float]
    validation: list[float]


class Network(keras.Model):
    """A model whose `call` takes a whole batch, answers included, and returns the loss."""

    def compute_loss(self, x: Any = None, y: Any = None, y_pred: Any = None, *_: Any, **__: Any) -> Any:
        return y_pred


def fit(
    network: keras.Model,
    batches: Iterator[Any],
    steps: int,
    judge: Callable[[], float],
    progress: Progress,
    rounds: int = 10,
    patience: int = 2,
) -> Curve:
    """Train a compiled network until `judge` stops falling, and leave it with its best weights."""
    curve, best = Curve(loss=[], validation=[]), None
    rounds = min(rounds, steps)
    for done in range(rounds):
        losses = []
        for step, batch in enumerate(islice(batches, steps // rounds), done * (steps // rounds)):
            losses.append(network.train_on_batch(batch))
            progress(step / steps)
        curve["loss"].append(float(np.mean(losses)))
        curve["validation"].append(float(judge()))
        since_best = done - int(np.argmin(curve["validation"]))
        if not since_best:
            best = network.get_weights()
        elif since_best >= patience:
            break
    network.set_weights(best)
    return curve


def device() -> str:
    """Where Keras does its arithmetic: on a GPU whenever its backend sees one."""
    backend = keras.backend.backend()
    if backend == "jax":
        import jax

        gpus = [found.device_kind for found in jax.devices() if found.platform == "gpu"]
    else:
        import tensorflow as tf

        details = map(tf.config.experimental.get_device_details, tf.config.list_physical_devices("GPU"))
        gpus = [found.get("device_name", "unnamed") for found in details]
    return f"GPU ({gpus[0]})" if gpus else "CPU"
