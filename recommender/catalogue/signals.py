from django.dispatch import Signal

films_changed = Signal()
"""Sent with `progress` once an import or edit is committed, and with an edit's `film_ids`.

When it returns, the films are recommendable.
"""

films_merging = Signal()
"""Sent with `loser` and `keeper` (ids) in the merge's transaction: what points at one must move to the other."""

import_undone = Signal()
"""Sent with `fingerprint` while an import is undone, so that the ratings that came with it go too."""
