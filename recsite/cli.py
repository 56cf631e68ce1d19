"""`matinee COMMAND`, `./run COMMAND` and `python manage.py COMMAND`."""

import logging
import os
import signal
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "recsite.settings")
    logging.captureWarnings(True)
    try:
        # Left to Django, a fault in the settings shows as "Unknown command".
        import recsite.settings  # noqa: F401

        execute_from_command_line(["matinee", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
