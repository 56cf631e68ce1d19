from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "recommender.ratings"

    def ready(self) -> None:
        import recommender.ratings.importing.receivers  # noqa: F401
