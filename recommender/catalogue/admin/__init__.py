from recommender.catalogue.admin import films, imports, tags  # noqa: F401
