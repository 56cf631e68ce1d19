from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.catalogue.models import Film


class Mark(models.Model):
    """A film on one of a member's lists."""

    class Kind(models.TextChoices):
        WATCHLIST = "watchlist", _("Watchlist")
        FAVOURITE = "favourite", _("Favourites")
        SEEN = "seen", _("Seen")
        DISMISSED = "dismissed", _("Not interested")

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="marks", db_index=False)
    film = models.ForeignKey(Film, models.PROTECT, related_name="marks")
    kind = models.CharField(max_length=10, choices=Kind)
    marked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "kind", "film"], name="one_mark_a_film")]

    def __str__(self) -> str:
        return f"{self.film_id} on {self.member_id}'s {self.kind}"
