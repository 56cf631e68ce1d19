"""Running an exported network."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from recommender.engine.arrays import Floats

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


class Graph:
    """An ONNX file, opened on first use. It keeps to one thread, since a pool slows small products down."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def session(self) -> "InferenceSession":
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        return onnxruntime.InferenceSession(self.path, options, providers=["CPUExecutionProvider"])

    @cached_property
    def inputs(self) -> list[str]:
        return [node.name for node in self.session.get_inputs()]

    def __call__(self, **arrays: np.ndarray) -> list[Floats]:
        """The graph's outputs. Arrays that it has no input for are left out."""
        return self.session.run(None, {name: arrays[name] for name in self.inputs})
