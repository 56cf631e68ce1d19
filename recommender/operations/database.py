"""Keeping the database's schema current."""

import sqlite3
from contextlib import closing

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock


def bring_up_to_date() -> None:
    """Apply the migrations that are owed, after copying aside an SQLite database that already holds data."""
    with FileLock(settings.HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            aside = settings.HOME / f"before-migration-{timezone.now():%Y%m%d-%H%M%S}.db"
            with closing(sqlite3.connect(aside)) as copy:
                connection.connection.backup(copy)
        call_command("migrate", verbosity=0, skip_checks=True)
