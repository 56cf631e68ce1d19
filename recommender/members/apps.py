from importlib import import_module

from django.apps import AppConfig


class MembersConfig(AppConfig):
    name = "recommender.members"

    def ready(self) -> None:
        import_module("recommender.members.receivers")
        import_module("recommender.members.personal.tasks")
