"""Scoring and ranking on NumPy and ONNX Runtime, with no Django and no TensorFlow."""
