"""Bringing a member's history in from other services, and taking it out again."""
