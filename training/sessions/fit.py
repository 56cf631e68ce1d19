"""Learning from ratings what goes with what, and carrying that over to films that nobody has rated."""

from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras import ops

from recommender.engine.arrays import Floats
from recommender.engine.content.features import take
from recommender.engine.sessions.learned import LEARNED
from recommender.engine.sessions.network import GRAPH
from training.corpus import Corpus
from training.export import export
from training.fitting import fit, practise, prefetched
from training.options import Options, Progress, part
from training.sessions.blend import MOST_FILMS, Quiz, fit_blend
from training.sessions.likes import Verdicts
from training.sessions.network import Trainer
from training.sessions.newcomers import Guesser
from training.sessions.practice import Sessions, Tags
from training.sessions.skipgram import company_vectors

MOST_HELD_OUT = 400
MOST_STEPS = 8000
RATE = 3e-3
PATIENCE = 3
LAST_SHARE = 0.25
KINSHIP_FILMS = 1000


def fit_tastes(
    corpus: Corpus, verdicts: Verdicts, story: Floats, folder: Path, options: Options, progress: Progress
) -> dict[str, Any]:
    """Write the session network and the films' vectors. Returns their part of the manifest."""
    order = np.random.default_rng(options.seed).permutation(len(verdicts))
    held_out, kept = map(verdicts.among, np.split(order, [min(len(verdicts) // 10, MOST_HELD_OUT)]))
    films, story = [corpus.films[row] for row in verdicts.rows.tolist()], story[verdicts.rows]
    company = company_vectors(kept, options, part(progress, 0, 0.07))
    guesser = Guesser(films, take(corpus.features, verdicts.rows), story, kept, options.seed)
    tags, quiz = Tags.of(films, verdicts.popularity), Quiz.of(held_out, options.seed)

    network = Trainer(np.vstack([guesser.profiles, tags.means(guesser.profiles)]), verdicts.popularity)
    network.compile(keras.optimizers.Adam(RATE))
    steps = max(options.steps(min(700 + 1.25 * len(kept), MOST_STEPS)), 100)
    with prefetched(Sessions(kept, tags, guesser.factors, options.seed)) as batches:
        curve = fit(
            network,
            batches,
            steps,
            lambda: quiz.loss(_answer(network, quiz)),
            part(progress, 0.12, 0.8),
            patience=PATIENCE,
            average=True,
        )

    scores, parts = _answer(network, quiz), {"story": quiz.likeness(story), "company": quiz.likeness(company)}
    blend = fit_blend(quiz, scores, parts)
    scores = scores + sum(blend[name] * parts[name] for name in parts)
    validation = {"ndcg": quiz.ndcg(scores), "popularity_ndcg": quiz.ndcg(kept.popularity[:MOST_FILMS])}

    # The held-out raters have chosen when to stop and what to blend. Now they are learned from too.
    with prefetched(Sessions(verdicts, tags, guesser.factors, options.seed + 1)) as batches:
        practise(network, batches, round(LAST_SHARE * steps), part(progress, 0.8, 0.97), average=True)

    vectors, tag_vectors = np.split(ops.convert_to_numpy(network.vectors()), [len(films)])
    biases, tower = map(ops.convert_to_numpy, (network.biases, network.tower))
    guesser.newcomers(vectors, biases, tower, _queries(network, quiz).mean(axis=0)).save(folder)
    np.savez(
        folder / LEARNED,
        films=[film.id for film in films],
        vectors=vectors,
        biases=biases,
        company=company,
        tags=tags.keys,
        tag_vectors=tag_vectors,
        centre=vectors[:KINSHIP_FILMS].mean(axis=0),
        kinship=_kinship(vectors[:KINSHIP_FILMS], guesser.factors[:KINSHIP_FILMS]),
    )
    export(network.serving(), folder / GRAPH)
    return {"curves": {"session network": curve}, "validation": validation, "blend": blend}


def _queries(network: Trainer, quiz: Quiz) -> Floats:
    return ops.convert_to_numpy(network.reader(ops.take(network.vectors(), quiz.clicks, axis=0), quiz.marks))


def _answer(network: Trainer, quiz: Quiz) -> Floats:
    vectors, biases = (
        ops.convert_to_numpy(each)[: quiz.wanted.shape[1]] for each in (network.vectors(), network.biases)
    )
    return _queries(network, quiz) @ vectors.T + biases


def _kinship(vectors: Floats, factors: Floats) -> Floats:
    """The map from a film's vector to a space where cosine says how far the same people like two films."""
    centred = vectors - vectors.mean(axis=0)
    ridge = 0.01 * np.square(centred).sum() / centred.shape[1] * np.eye(centred.shape[1], dtype=np.float32)
    return np.linalg.solve(centred.T @ centred + ridge, centred.T @ factors)
