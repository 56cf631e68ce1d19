from django.db import models


class Worker(models.Model):
    """A Celery worker, as it last described itself."""

    name = models.CharField(primary_key=True, max_length=255)
    queue = models.CharField(max_length=40)
    device = models.CharField(max_length=200, blank=True)  # where its TensorFlow computes, if it has loaded one
    started_at = models.DateTimeField()
    alive_at = models.DateTimeField()

    class Meta:
        ordering = ["queue", "name"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
