"""Films, their tags and people, and how they get here."""
