"""Importing other people's ratings.

`run` imports one file: `layouts` reads it into arrays, and `actions` stores a row for each rater. `movielens` does the
same for a whole set, after `grouplens` has read the set's films and `joining` has found them in the catalogue.
"""
