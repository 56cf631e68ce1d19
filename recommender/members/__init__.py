"""Accounts, lists, history import and personal models."""
