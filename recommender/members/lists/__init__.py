"""A member's watchlist, favourites, and films seen or not wanted."""
