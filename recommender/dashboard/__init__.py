"""The admin site and its front page: how the catalogue, the workers and the models are doing."""
