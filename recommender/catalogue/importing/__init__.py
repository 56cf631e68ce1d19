"""Importing films. Start at `run`, which takes each row of a table through these steps:

1. `columns` says which field each column fills, and `fields` reads the cells, with `cells`, `lists` and `titles`.
2. `entries` makes an entry of the row.
3. `matching` finds the entry's film, and `merging` works out what changes in it.
4. `storing` writes a batch of films together with the step that `undoing` takes back.

The admin site adds `uploads` and `preview`. The importers of ratings and histories share `cells`, `dates` and `titles`.
"""
