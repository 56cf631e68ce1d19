"""Rating files in MovieLens's layouts, read into arrays: user, film, stars and perhaps a time."""

import csv
import re
from collections.abc import Iterator
from typing import IO, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from recommender.catalogue.tables.files import MEGABYTE, File
from recommender.catalogue.tables.table import HEADER_LINES
from recommender.catalogue.tables.text import encoding_of
from recommender.engine.names import fold
from recommender.engine.refusal import Refusal
from recommender.operations.jobs import Progress

MAX_BYTES = 2000 * MEGABYTE
MAX_RATINGS = 50_000_000
CHUNK = 500_000
SEPARATORS = ("::", "\t", ";", ",", "|", " ")
_NAMES = {
    "user": {"userid", "user", "rater", "raterid", "usuario"},
    "film": {"movieid", "movielensid", "itemid", "item", "filmid", "movie", "film", "pelicula"},
    "stars": {"rating", "stars", "score", "nota", "puntuacion"},
    "time": {"timestamp", "time", "date", "ratedat", "fecha"},
}
_NUMBER = re.compile(r"\d+([.,]\d+)?")


class RatingSet(NamedTuple):
    """Ratings in the file's order. `users` are positions in `names`, and `films` are the file's own ids."""

    names: list[str]
    users: NDArray[np.int32]
    films: NDArray[np.int32]
    halves: NDArray[np.uint8]
    times: NDArray[np.float64]
    faulty: int = 0


class _Layout(NamedTuple):
    separator: str
    skipped_lines: int
    positions: dict[str, int]


def read_ratings(file: File, progress: Progress) -> RatingSet:
    names: dict[str, int] = {}
    parts: list[tuple[NDArray[np.generic], ...]] = []
    rows = 0
    try:
        with file.stream() as stream:
            for frame in _frames(file, stream):
                rows += len(frame)
                if rows > MAX_RATINGS:
                    raise Refusal(f"{file.name} holds more than {MAX_RATINGS:,} ratings.")
                parts.append(to_arrays(file.name, frame, names))
                progress(f"Reading {file.name}: {rows:,} ratings", rows / (rows + 5_000_000))
    except (pd.errors.ParserError, ValueError) as error:
        raise Refusal(f"{file.name} cannot be read as ratings: {str(error).strip()}.") from error
    if not names:
        raise Refusal(f"{file.name} holds no ratings.")
    users, films, halves, times = map(np.concatenate, zip(*parts, strict=True))
    return RatingSet(list(names), users, films, halves, times, rows - len(users))


def to_arrays(file_name: str, frame: pd.DataFrame, names: dict[str, int]) -> tuple[NDArray[np.generic], ...]:
    """The sound rows' users, films, half stars and times. New users are added to `names`."""
    films, stars = _numbers(frame["film"]), _numbers(frame["stars"])
    if (stars > 5).sum() > max(1, len(frame) / 20):
        raise Refusal(f"{file_name} has ratings up to {np.nanmax(stars):g}, but stars run from 0.5 to 5.")
    sound = frame["user"].notna().to_numpy() & (stars >= 0.5) & (stars <= 5) & (films > 0) & (films < 2**31)
    sound &= films == np.floor(films)
    codes, users = pd.factorize(frame["user"][sound])
    numbers = np.array([names.setdefault(str(user).strip()[:100], len(names)) for user in users], np.int32)
    times = _times(frame["time"])[sound] if "time" in frame else np.zeros(sound.sum())
    return numbers[codes], films[sound].astype(np.int32), np.rint(stars[sound] * 2).astype(np.uint8), times


def _frames(file: File, stream: IO[bytes]) -> Iterator[pd.DataFrame]:
    encoding = encoding_of(start := file.read(1 << 16))
    layout = _layout(file.name, start.decode(encoding, "replace").splitlines()[:HEADER_LINES])
    # pandas is fast only with a separator of one character, and then finds an empty column within each '::'.
    roles = {position * len(layout.separator): role for role, position in layout.positions.items()}
    chunks = pd.read_csv(
        stream,
        sep=layout.separator[0],
        header=None,
        names=range(max(roles) + 1),
        usecols=list(roles),
        index_col=False,
        skiprows=layout.skipped_lines,
        skipinitialspace=True,
        dtype={position: str for position, role in roles.items() if role == "user"},
        encoding=encoding,
        encoding_errors="replace",
        chunksize=CHUNK,
        low_memory=False,
    )
    for frame in chunks:
        yield frame.rename(columns=roles).dropna(how="all")


def _layout(name: str, lines: list[str]) -> _Layout:
    for index, line in enumerate(lines):
        for separator in SEPARATORS:
            cells = next(csv.reader([line.replace(separator, separator[0])], delimiter=separator[0]), [])
            keys = [fold(cell).replace(" ", "") for cell in cells]
            named = {role: keys.index(key) for role, known in _NAMES.items() for key in keys if key in known}
            if {"user", "film", "stars"} <= named.keys():
                return _Layout(separator, index + 1, named)
            if len(named) > 1:
                raise Refusal(f"{name} needs the columns userId, movieId and rating, but has {', '.join(cells)[:200]}.")
            if len(cells) >= 3 and all(_NUMBER.fullmatch(cell.strip()) for cell in cells[:3]):
                return _Layout(separator, index, dict(zip(_NAMES, range(len(cells)), strict=False)))
    raise Refusal(f"{name} is not a MovieLens rating file, whose rows read userId,movieId,rating,timestamp.")


def _numbers(column: pd.Series) -> NDArray[np.float64]:
    if not pd.api.types.is_numeric_dtype(column):
        column = column.astype(str).str.strip().str.replace(",", ".")
    return pd.to_numeric(column, errors="coerce").to_numpy(np.float64, na_value=np.nan)


def _times(column: pd.Series) -> NDArray[np.float64]:
    seconds = _numbers(column)
    if np.isnan(seconds).all():
        dates = pd.to_datetime(column, errors="coerce", utc=True, format="ISO8601")
        seconds = (dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds().to_numpy()
    return np.nan_to_num(seconds)
