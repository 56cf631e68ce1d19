from django.dispatch import Signal

films_changed = Signal()
"""Sent with `progress` once a whole import or edit is committed. When it returns, the films are recommendable."""

films_merging = Signal()
"""Sent with `loser` and `keeper` (ids) inside the merge's transaction, so that what points at one moves to the other."""
