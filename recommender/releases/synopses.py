"""Encoded synopses, kept in the database so that each is encoded once."""

from collections.abc import Mapping, Sequence

import numpy as np

from recommender.catalogue.reading import chunks
from recommender.engine.arrays import Floats
from recommender.releases.models import EncodedSynopsis

BATCH = 500


class StoredSynopses:
    def get(self, encoder: str, digests: Sequence[str]) -> Mapping[str, Floats]:
        rows = EncodedSynopsis.objects.filter(encoder=encoder).values_list("digest", "vector")
        return {
            digest: np.frombuffer(vector, "<f4")
            for batch in chunks(digests, BATCH)
            for digest, vector in rows.filter(digest__in=batch)
        }

    def put(self, encoder: str, vectors: Mapping[str, Floats]) -> None:
        rows = [
            EncodedSynopsis(encoder=encoder, digest=digest, vector=vector.astype("<f4").tobytes())
            for digest, vector in vectors.items()
        ]
        # One transaction a batch, so that a click never waits long for SQLite's write lock.
        for batch in chunks(rows, BATCH):
            EncodedSynopsis.objects.bulk_create(batch, ignore_conflicts=True)
