"""Every write to a film. Each call is one transaction; `publish` follows once a whole import or edit is written.

Inserts and updates are plain SQL: the ORM spends ten times as long preparing them, while clicks wait for SQLite's lock.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import orjson
from django.db import connection, models, transaction

from recommender.catalogue.models import Film
from recommender.catalogue.signals import films_changed
from recommender.operations import changes
from recommender.operations.jobs import Progress, no_progress

Values = Mapping[str, Any]

BATCH = 250
"""As many films as one transaction should write."""

_DEFAULTS = {field.name: field.get_default() for field in Film._meta.fields if not field.primary_key}


@transaction.atomic
def add_films(films: Sequence[Values]) -> list[int]:
    """Store up to BATCH new films, and return their ids in order."""
    if not films:
        return []
    revision = changes.announce(changes.CATALOGUE)
    rows = [{**_DEFAULTS, **film, "revision": revision} for film in films]
    columns = ", ".join(map(connection.ops.quote_name, _DEFAULTS))
    blanks = ", ".join([f"({', '.join(['%s'] * len(_DEFAULTS))})"] * len(rows))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {Film._meta.db_table} ({columns}) VALUES {blanks} RETURNING id",
            [_stored(row[name]) for row in rows for name in _DEFAULTS],
        )
        return sorted(film_id for (film_id,) in cursor.fetchall())


@transaction.atomic
def update_films(updates: Mapping[int, Values]) -> None:
    """Write these fields of each film. No fields at all still tells readers to look at the film again."""
    if not updates:
        return
    revision = changes.announce(changes.CATALOGUE)
    alike = defaultdict(list)
    for film_id, values in updates.items():
        alike[*values, "revision"].append([*map(_stored, values.values()), revision, film_id])
    with connection.cursor() as cursor:
        for names, rows in alike.items():
            assignments = ", ".join(f"{connection.ops.quote_name(name)} = %s" for name in names)
            cursor.executemany(f"UPDATE {Film._meta.db_table} SET {assignments} WHERE id = %s", rows)


@transaction.atomic
def remove_films(film_ids: Collection[int]) -> int:
    """Delete those of the films that no member has rated or listed, and say how many that was."""
    changes.announce(changes.CATALOGUE)
    held = [link.name for link in Film._meta.related_objects if link.on_delete is models.PROTECT]
    unheld = Film.objects.filter(pk__in=film_ids, **{f"{name}__isnull": True for name in held})
    return unheld.only("pk").delete()[1].get(Film._meta.label, 0)


def publish(progress: Progress = no_progress) -> None:
    """Make what was written recommendable."""
    transaction.on_commit(lambda: films_changed.send(Film, progress=progress))


def _stored(value: Any) -> Any:
    return orjson.dumps(value).decode() if isinstance(value, list) else value
