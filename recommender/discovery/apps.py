from django.apps import AppConfig


class DiscoveryConfig(AppConfig):
    name = "recommender.discovery"

    def ready(self) -> None:
        import recommender.discovery.visitors  # noqa: F401
