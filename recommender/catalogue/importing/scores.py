"""A film's score, from its ratings."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy import ndarray
    from pandas import DataFrame

PRIOR_VOTES = 5
"""A score starts from this many imagined votes for the average film, so that one fan does not make it a 10."""


def scores(films: "ndarray", out_of_ten: "ndarray") -> "DataFrame":
    """The columns rating and votes, indexed by film."""
    import pandas as pd

    found = pd.Series(out_of_ten, dtype="float32").groupby(films).agg(["mean", "size"]).astype({"mean": float})
    total = found["mean"] * found["size"] + PRIOR_VOTES * found["mean"].mean()
    return pd.DataFrame({"rating": (total / (found["size"] + PRIOR_VOTES)).round(1), "votes": found["size"]})
