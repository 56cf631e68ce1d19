"""The time and memory of a whole training run on generated data, by default 10 million ratings of 40,000 films.

python -m benchmarks.training_scale [--films N] [--ratings N] [--encoder E] [--effort X]
"""

import argparse
import resource
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from benchmarks import generated
from recommender.engine.manifest import read_manifest
from training.options import Options
from training.pipeline import train


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_gigabytes: float

    @classmethod
    def now(cls) -> "Usage":
        return cls(time.monotonic(), time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--films", type=int, default=40_000)
    parser.add_argument("--ratings", type=int, default=10_000_000)
    parser.add_argument("--encoder", default="bag-of-words+word-vectors", help="generated synopses are in no language")
    parser.add_argument("--effort", type=float, default=1.0)
    arguments = parser.parse_args()
    films, ratings = generated.films(arguments.films), generated.ratings(arguments.films, arguments.ratings)
    began: dict[str, Usage] = {}

    def note(stage: str, done: float) -> None:
        if stage not in began:
            began[stage] = Usage.now()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        train(films, ratings, folder, Options(arguments.encoder, effort=arguments.effort), None, note)
        manifest, size = read_manifest(folder), sum(path.stat().st_size for path in folder.iterdir())

    print(f"{len(ratings.films):,} ratings of {len(films):,} films on {manifest['device']}")
    print(f"{'':32}{'seconds':>8}{'processor':>10}{'peak GB':>9}")
    for (stage, start), (_, end) in pairwise(began.items()):
        seconds, processor = end.seconds - start.seconds, end.processor_seconds - start.processor_seconds
        print(f"{stage:32}{seconds:8.0f}{processor:10.0f}{end.peak_gigabytes:9.1f}")
    print(f"{manifest['seconds']:.0f} s in all; a release of {size / 1e6:.0f} MB; validation {manifest['validation']}")


if __name__ == "__main__":
    main()
