"""Fitting the readers of a catalogue's text and credits."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recommender.engine.content.features import Coder, Content, Features, terms_of
from recommender.engine.content.stories import WIDTH, Stories, plain_story
from recommender.engine.content.vocabulary import Vocabulary
from recommender.engine.films import Film
from training.content import sentence_models
from training.content.autoencoder import fit_coder
from training.content.languages import languages_of, stop_words
from training.content.word_vectors import load_word_vectors, train_word_vectors
from training.fitting import Curve
from training.options import Options, Progress, TrainingError, part

BAG, VECTORS, SENTENCE = "bag-of-words", "word-vectors", "sentence"
MOST_TERMS = 30_000
BAG_WORDS = 4000
GENRE_WIDTH, GENRE_STEPS = 12, 200
BAG_WIDTH, BAG_STEPS = 64, 400


class Fitted(NamedTuple):
    content: Content
    encoder: str  # as the setting would name it
    notices: list[str]
    curves: dict[str, Curve]


def fit_content(films: Sequence[Film], options: Options, folder: Path, progress: Progress) -> Fitted:
    """A sentence encoder, if one is used, is copied into the folder."""
    languages = languages_of([film.synopsis for film in films])
    chosen = parse_encoder(options.encoder, languages)
    notices, sentences = [], None
    if SENTENCE in chosen:
        try:
            sentences = sentence_models.install(chosen[SENTENCE], options.encoders, folder)
        except sentence_models.Unavailable:
            notices.append(
                f"The sentence encoder {chosen.pop(SENTENCE)} could not be downloaded, "
                "so synopses are read with the bag of words and word vectors instead."
            )
            chosen = {BAG: "", VECTORS: ""} | chosen

    ignored = stop_words(languages)
    terms = terms_of(films, ignored)
    # A name on one film is kept: the next film to arrive may share it.
    vocabularies = {name: Vocabulary.of(documents, MOST_TERMS) for name, documents in terms.items()}

    curves: dict[str, Curve] = {}
    coders: dict[str, Coder] = {}
    genres, curves["genre autoencoder"] = fit_coder(
        vocabularies["genres"], terms["genres"], GENRE_WIDTH, GENRE_STEPS, options, part(progress, 0, 0.2)
    )
    if BAG in chosen:
        common = Vocabulary.of(terms["words"], BAG_WORDS)
        coders[BAG], curves["bag-of-words autoencoder"] = fit_coder(
            common, terms["words"], BAG_WIDTH, BAG_STEPS, options, part(progress, 0.2, 0.7)
        )
    if chosen.get(VECTORS):
        coders[VECTORS] = load_word_vectors(Path(chosen[VECTORS]).expanduser(), vocabularies["words"], ignored)
    elif VECTORS in chosen:
        coders[VECTORS] = train_word_vectors(vocabularies["words"], terms["words"], options)
    encoder = "+".join(f"{kind}:{argument}" if argument else kind for kind, argument in chosen.items())
    return Fitted(Content(ignored, vocabularies, genres, coders, sentences), encoder, notices, curves)


def fit_stories(features: Features) -> Stories:
    plain = plain_story(features)
    known = plain != 0
    centre = plain.sum(axis=0) / np.maximum(known.sum(axis=0, dtype=np.float32), 1)
    plain -= centre * known
    axes = np.linalg.eigh(plain.T @ plain).eigenvectors[:, ::-1][:, :WIDTH]  # the strongest first
    # Short word vectors leave fewer axes than a story has columns.
    return Stories(centre, np.pad(axes, ((0, 0), (0, WIDTH - axes.shape[1]))))


def parse_encoder(setting: str, languages: Sequence[str]) -> dict[str, str]:
    """Each chosen encoder with its file or model, if it has one."""
    model = sentence_models.ENGLISH if set(languages) <= {"english"} else sentence_models.MULTILINGUAL
    chosen: dict[str, str] = {}
    for choice in setting.split("+"):
        kind, _, argument = map(str.strip, choice.partition(":"))
        match kind.lower(), argument:
            case "auto" | "", "":
                chosen = {SENTENCE: model} | chosen
            case "sentence", _:
                chosen[SENTENCE] = argument or model
            case ("word-vectors", _) | ("bag-of-words", ""):
                chosen[kind.lower()] = argument
            case _:
                raise TrainingError(
                    f"{choice.strip()!r} is not an encoder. Use auto, bag-of-words, word-vectors, word-vectors:FILE "
                    "or sentence:NAME_OR_FOLDER, joined with +."
                )
    return chosen
