from django.dispatch import Signal

release_published = Signal()
"""Sent with `release_id` after another release has become the live one, also by a rollback."""
