from django.dispatch import Signal

picks_claimed = Signal()
"""Sent with `request` just after a log-in, when the session's film picks should become the member's thumbs."""
