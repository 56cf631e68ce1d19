"""Django looks for the app's tables here. Each is defined beside the code that uses it."""

from recommender.members.lists.models import Mark

__all__ = ["Mark"]
