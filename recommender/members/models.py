"""Django looks for the app's tables here. Each is defined beside the code that uses it."""

from recommender.members.accounts.models import SetupKey, Token
from recommender.members.history.models import Entry, HistoryImport
from recommender.members.lists.models import Mark
from recommender.members.personal.models import PersonalModel

__all__ = ["Entry", "HistoryImport", "Mark", "PersonalModel", "SetupKey", "Token"]
