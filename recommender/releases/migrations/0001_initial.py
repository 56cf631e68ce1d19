import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalogue", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="EncodedSynopsis",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("encoder", models.CharField(max_length=300)),
                ("digest", models.CharField(max_length=128)),
                ("vector", models.BinaryField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("encoder", "digest"), name="one_vector_a_synopsis")],
            },
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("folder", models.CharField(max_length=100, unique=True)),
                ("files", models.JSONField(default=list)),
                ("manifest", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[("live", "live"), ("retired", "retired"), ("rejected", "rejected")],
                        default="retired",
                        max_length=10,
                    ),
                ),
                ("problem", models.TextField(blank=True)),
                ("catalogue_revision", models.BigIntegerField(default=0)),
                ("film_count", models.PositiveIntegerField(default=0)),
                ("rating_count", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-id"],
                "constraints": [
                    models.UniqueConstraint(condition=models.Q(("state", "live")), fields=("state",), name="one_live")
                ],
            },
        ),
        migrations.CreateModel(
            name="FilmVector",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("film_revision", models.BigIntegerField()),
                ("packed", models.BinaryField()),
                (
                    "film",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="catalogue.film"
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="releases.release",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["release", "film", "film_revision"], name="releases_fi_release_1f4c62_idx")
                ],
                "constraints": [models.UniqueConstraint(fields=("release", "film"), name="one_vector_a_film")],
            },
        ),
    ]
