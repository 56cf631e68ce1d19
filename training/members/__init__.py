"""The models behind a member's feed and stars: the rating network, its fine-tuning, and the autoencoder."""
