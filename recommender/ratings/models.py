from django.conf import settings
from django.db import models
from django.utils import timezone

from recommender.catalogue.models import Film

PACKED_ID = "<i4"
"""The NumPy type of a film id in `Rater.films`."""


class Rating(models.Model):
    """A member's lasting verdict: stars, or only a thumb where `stars` is null."""

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False)
    film = models.ForeignKey(Film, models.PROTECT, related_name="ratings")
    stars = models.FloatField(null=True)
    liked = models.BooleanField()
    rated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "film"], name="one_rating_a_film")]

    def __str__(self) -> str:
        return f"{self.member_id} on {self.film_id}"


class Ledger(models.Model):
    """Counts the changes to a member's ratings, so that a personal model can say which of them it has seen."""

    member = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="ledger")
    revision = models.BigIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.member_id} at {self.revision}"


class Rater(models.Model):
    """Someone in an imported rating set. Only training reads these, so a whole history is packed into one row."""

    source = models.CharField(max_length=100)
    name = models.CharField(max_length=100)
    films = models.BinaryField()  # film ids, oldest rating first
    stars = models.BinaryField()  # stars times two, as uint8

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="one_rater_a_name")]

    def __str__(self) -> str:
        return f"{self.source} {self.name}"
