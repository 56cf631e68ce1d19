from django.apps import AppConfig


class ReleasesConfig(AppConfig):
    name = "recommender.releases"

    def ready(self) -> None:
        import recommender.releases.receivers  # noqa: F401
