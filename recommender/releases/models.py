from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.catalogue.models import Film


class Release(models.Model):
    """A published set of models. Its files lie in Django's storage under `folder`, and never change."""

    class State(models.TextChoices):
        LIVE = "live", _("live")
        RETIRED = "retired", _("retired")
        REJECTED = "rejected", _("rejected")

    folder = models.CharField(max_length=100, unique=True)
    files = models.JSONField(default=list)
    manifest = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.RETIRED)
    problem = models.TextField(blank=True)
    catalogue_revision = models.BigIntegerField(default=0)  # it holds vectors for the films as they stood then
    film_count = models.PositiveIntegerField(default=0)
    rating_count = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["state"], condition=models.Q(state="live"), name="one_live")]

    def __str__(self) -> str:
        return f"Release {self.pk}"

    @classmethod
    def live(cls) -> "Release | None":
        return cls.objects.filter(state=cls.State.LIVE).first()


class FilmVector(models.Model):
    """A release's vectors for a film that was added or changed after it was trained."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="+", db_index=False)
    film = models.ForeignKey(Film, models.CASCADE, related_name="+")
    film_revision = models.BigIntegerField()
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "film"], name="one_vector_a_film")]
        indexes = [models.Index(fields=["release", "film", "film_revision"])]

    def __str__(self) -> str:
        return f"{self.film_id} under {self.release_id}"


class EncodedSynopsis(models.Model):
    encoder = models.CharField(max_length=300)
    digest = models.CharField(max_length=128)
    vector = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encoder", "digest"], name="one_vector_a_synopsis")]

    def __str__(self) -> str:
        return self.digest
