"""Where each number stands in a film's profile."""

from training.members.factors import FACTORS

AUDIENCE = 24
FACTOR_SCALE = 4.0
"""A profile holds the factors times this, which brings them to the size of its other columns."""

MEAN, FAME, BIAS = 0, 1, 2
TASTES = slice(BIAS + 1, BIAS + 1 + FACTORS)
FACTORISED = slice(BIAS, TASTES.stop)
AUDIENCES = slice(TASTES.stop, TASTES.stop + AUDIENCE)
COLUMNS = AUDIENCES.stop
SURENESS = COLUMNS  # in the network's inputs it follows the profile, and the story follows it
