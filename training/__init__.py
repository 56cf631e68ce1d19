"""Fitting, evaluating and exporting the models. Imported only inside tasks and commands."""
