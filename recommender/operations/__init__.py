"""What every other app stands on: change counters, jobs and workers, site options, rate limits and backups."""
