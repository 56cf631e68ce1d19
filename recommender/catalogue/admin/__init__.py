from recommender.catalogue.admin import films, imports  # noqa: F401
