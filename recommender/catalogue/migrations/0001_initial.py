import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("operations", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="TagRule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("tag", models.CharField(max_length=200, unique=True)),
                (
                    "merged_into",
                    models.CharField(blank=True, help_text="Leave it empty to hide the tag.", max_length=200),
                ),
            ],
            options={
                "verbose_name": "tag",
            },
        ),
        migrations.CreateModel(
            name="Film",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=300)),
                ("original_title", models.CharField(blank=True, max_length=300)),
                ("year", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("synopsis", models.TextField(blank=True)),
                ("genres", models.JSONField(blank=True, default=list)),
                ("tags", models.JSONField(blank=True, default=list)),
                ("directors", models.JSONField(blank=True, default=list)),
                ("cast", models.JSONField(blank=True, default=list)),
                ("runtime", models.PositiveSmallIntegerField(blank=True, help_text="In minutes.", null=True)),
                ("language", models.CharField(blank=True, help_text="A code such as en or es.", max_length=12)),
                (
                    "collection",
                    models.CharField(blank=True, help_text="The franchise, if there is one.", max_length=300),
                ),
                ("rating", models.FloatField(blank=True, help_text="From 0 to 10.", null=True)),
                ("votes", models.PositiveIntegerField(blank=True, null=True)),
                ("poster_url", models.URLField(blank=True, max_length=1000)),
                ("still_urls", models.JSONField(blank=True, default=list)),
                ("trailer_youtube_id", models.CharField(blank=True, max_length=11)),
                ("watch_url", models.URLField(blank=True, max_length=1000)),
                ("movielens_id", models.PositiveIntegerField(blank=True, null=True, unique=True)),
                ("imdb_id", models.CharField(blank=True, max_length=12, null=True, unique=True)),
                ("tmdb_id", models.PositiveIntegerField(blank=True, null=True, unique=True)),
                ("libraries", models.JSONField(blank=True, default=list)),
                ("adult", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("synopsis_credit", models.CharField(blank=True, max_length=100)),
                ("synopsis_url", models.URLField(blank=True, max_length=1000)),
                ("edited", models.JSONField(default=list, editable=False)),
                ("aliases", models.JSONField(default=list, editable=False)),
                ("revision", models.BigIntegerField(default=0, editable=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["revision", "hidden", "adult"], name="catalogue_f_revisio_257b5b_idx"),
                    models.Index(fields=["title", "original_title"], name="catalogue_f_title_bdad82_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="FilmImport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=300)),
                ("uploads", models.JSONField(default=list)),
                ("choices", models.JSONField(default=dict)),
                ("library", models.CharField(blank=True, max_length=100)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "not confirmed"),
                            ("started", "unfinished"),
                            ("done", "done"),
                            ("repeated", "repeated by a later import"),
                            ("undone", "undone"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("counts", models.JSONField(default=dict)),
                ("faults", models.FileField(blank=True, upload_to="imports")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date")),
                (
                    "job",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="operations.job"
                    ),
                ),
            ],
            options={
                "verbose_name": "import",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ImportStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("added", models.JSONField()),
                ("matched", models.JSONField()),
                ("changes", models.JSONField()),
                (
                    "film_import",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="catalogue.filmimport"
                    ),
                ),
            ],
        ),
    ]
