"""The time and memory of a whole training run on generated data, by default 10 million ratings of 40,000 films.

python -m benchmarks.training_scale [--films N] [--ratings N] [--encoder E]
"""

import argparse
import resource
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from benchmarks import generated
from recommender.engine.manifest import read_manifest
from training import pipeline


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--films", type=int, default=40_000)
    parser.add_argument("--ratings", type=int, default=10_000_000)
    parser.add_argument("--encoder", default="bag-of-words+word-vectors", help="generated synopses are in no language")
    parser.add_argument("--effort", type=float, default=1.0)
    arguments = parser.parse_args()
    films, ratings = generated.films(arguments.films), generated.ratings(arguments.films, arguments.ratings)
    began: dict[str, tuple[float, float, float]] = {}

    def note(stage: str, done: float) -> None:
        if stage not in began:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
            began[stage] = time.monotonic(), time.process_time(), peak

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pipeline.train(films, ratings, folder, pipeline.Options(arguments.encoder, effort=arguments.effort), None, note)
        manifest, size = read_manifest(folder), sum(path.stat().st_size for path in folder.iterdir())

    print(f"{len(ratings.films):,} ratings of {len(films):,} films on {manifest['device']}")
    print(f"{'':32}{'seconds':>8}{'processor':>10}{'peak GB':>9}")
    for (stage, start), (_, end) in pairwise(began.items()):
        print(f"{stage:32}{end[0] - start[0]:8.0f}{end[1] - start[1]:10.0f}{end[2]:9.1f}")
    print(f"{manifest['seconds']:.0f} s in all; a release of {size / 1e6:.0f} MB; validation {manifest['validation']}")


if __name__ == "__main__":
    main()
