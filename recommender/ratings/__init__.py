"""Members' ratings, and other people's that were imported for training."""
