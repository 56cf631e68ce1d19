"""Fits what `engine.content` runs. It starts at `fit.fit_content`."""
