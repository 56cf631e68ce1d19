"""What every other app stands on: change stamps, background jobs, site options and rate limits."""
