"""`matinee COMMAND`, `./run COMMAND` and `python manage.py COMMAND`."""

import gc
import logging
import os
import signal
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "recsite.settings")
    logging.captureWarnings(True)
    try:
        _set_up()  # left to Django, a fault in the settings would show as "Unknown command"
        execute_from_command_line(["matinee", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _set_up() -> None:
    """Modules are never garbage, and looking them over for it takes a quarter of a short command's time."""
    gc.disable()
    django.setup()
    gc.freeze()
    gc.enable()
