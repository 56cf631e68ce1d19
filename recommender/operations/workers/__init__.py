"""Which Celery workers are alive, told through the database because the file broker cannot be asked."""
