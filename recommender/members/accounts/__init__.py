"""Signing up and in, passwords, API tokens, and who may use the site."""
