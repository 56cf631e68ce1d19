"""A tiny catalogue whose answers are known: six kinds of film, and raters who each love one or two of them."""

from pathlib import Path

import numpy as np

from recommender.engine.films import LIKE, Film, Ratings

KINDS = {
    "Western": ("frontier", "revenge", "sheriff saloon outlaw cattle desert duel ranch bandit stagecoach canyon"),
    "Horror": ("haunted house", "dread", "ghost curse cellar demon blood scream ritual grave nightmare witch"),
    "Romance": ("wedding", "feel-good", "love letter kiss bride heart summer dance promise florist longing"),
    "Sci-Fi": ("space", "robots", "starship planet android orbit alien galaxy pilot colony laser signal"),
    "Crime": ("heist", "slow burn", "detective bank vault gangster witness ransom alibi thief police diamond"),
    "Animation": (
        "talking animals",
        "friendship",
        "rabbit toy forest puppy castle picnic penguin balloon fairy kitten",
    ),
}
GENRES = list(KINDS)
EACH = 20
NOUNS = (  # noqa: SIM905
    "Road Night Garden Secret Winter Harbour Mirror Bridge Island Season Shadow Echo Window Valley Crown River Ember "
    "Tower Voyage Lantern"
).split()
ADJECTIVES = ("Dusty", "Hollow", "Tender", "Distant", "Crooked", "Merry")
SURNAMES = ("Abara", "Brandt", "Castell", "Dunmore", "Eriksen", "Fontaine")
FIRST_NAMES = ("Ada", "Boris", "Clara", "Dev", "Elif", "Femi", "Greta", "Hugo")


def synopsis(genre, seed=0):
    first, second, *rest = np.random.default_rng(seed).choice(KINDS[genre][2].split(), 6, replace=False)
    return f"A story of the {first} and the {second}, with {', '.join(rest)}."


def films():
    """Ids run from 1, a genre at a time: 1-20 are westerns, 21-40 horror films, and so on."""
    return [_film(kind, place) for kind in range(len(GENRES)) for place in range(EACH)]


def genre_of(film_id):
    return GENRES[(film_id - 1) // EACH]


def ids_of(genre):
    first = GENRES.index(genre) * EACH + 1
    return list(range(first, first + EACH))


def ratings(raters=240, seed=0):
    """Rater n loves genre n % 6, and every third one loves the next genre too. A genre's first films are best known."""
    rng = np.random.default_rng(seed)
    kinds, places = np.divmod(np.arange(len(GENRES) * EACH), EACH)
    rows = []
    for rater in range(raters):
        loved = (kinds == rater % 6) | ((kinds == (rater + 1) % 6) & (rater // 6 % 3 == 0))
        seen = rng.random(len(kinds)) < np.where(loved, 0.9, 0.2) * (1 - places / 30)
        stars = np.clip(np.round(2 * rng.normal(np.where(loved, 4.5, 2.2), 0.5)) / 2, 0.5, 5)
        rows += [(rater, film + 1, stars[film]) for film in rng.permutation(np.flatnonzero(seen))]
    who, ids, stars = np.array(rows).reshape(-1, 3).T
    return Ratings(who.astype(np.int64), ids.astype(np.int64), stars.astype(np.float32), stars >= LIKE)


def options(**changes):
    from training.options import Options

    return Options(**{"encoder": "bag-of-words+word-vectors", "effort": 0.1, **changes})


def train(folder: Path):
    """Write a release of the planted films into an empty folder."""
    from training import pipeline

    pipeline.train(films(), ratings(), folder, options(), None, lambda stage, done: None)


def _film(kind, place):
    genre, number = GENRES[kind], kind * EACH + place + 1
    tags = KINDS[genre][:2]
    return Film(
        id=number,
        title=f"The {ADJECTIVES[kind]} {NOUNS[place]}",
        year=1960 + (7 * number) % 60,
        synopsis=synopsis(genre, number),
        genres=(genre, "Drama") if place % 5 == 4 else (genre,),
        tags=tags if place % 3 == 0 else (tags[place % 3 - 1],),
        directors=(f"{FIRST_NAMES[place % 4]} {SURNAMES[kind]}",),
        cast=tuple(f"{FIRST_NAMES[4 + (place + step) % 4]} {SURNAMES[kind]}" for step in range(2)),
        runtime=80 + (11 * number) % 70,
        language="es" if place % 10 == 9 else "en",
        collection=f"{ADJECTIVES[kind]} Saga" if place in (5, 6, 7) else "",
        rating=round(8.5 - place / 8, 1),
        votes=5000 // (place + 1),
        movielens_id=number,
        imdb_id=f"tt{9_000_000 + number}",
        tmdb_id=900_000 + number,
    )
