"""The page that shows a member their own taste."""
