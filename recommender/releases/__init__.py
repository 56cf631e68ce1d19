"""Training runs, the live release, and vectors for films that are newer than it."""
