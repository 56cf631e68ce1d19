"""Reading a film's words, genres and credits as numbers, with no rating in them."""
