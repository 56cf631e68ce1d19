from django.dispatch import Signal

ratings_changed = Signal()
"""Sent with `member_id` after a change to that member's ratings is committed."""
