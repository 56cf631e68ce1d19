"""From Keras to the ONNX graphs that the engine runs."""

from pathlib import Path

import keras


def export(model: keras.Model, path: Path) -> None:
    """Write a functional model. The graph's inputs are named after the model's."""
    signature = [keras.InputSpec(shape=tensor.shape, dtype=tensor.dtype, name=tensor.name) for tensor in model.inputs]
    model.export(path, format="onnx", verbose=False, input_signature=[signature] if signature[1:] else signature)
