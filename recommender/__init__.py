"""The recommender: Django apps in layers, above an engine that knows nothing of Django."""
