"""Which languages a catalogue's synopses are written in."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from stop_words import AVAILABLE_LANGUAGES, get_stop_words

from recommender.engine.content.vocabulary import words

SAMPLE = 2000
LEAST_SHARE = 0.05


def languages_of(texts: Sequence[str]) -> list[str]:
    """Those of at least `LEAST_SHARE` of the texts, judged by whose stop words a text uses most."""
    languages_by_word = defaultdict(list)
    for language in AVAILABLE_LANGUAGES:
        for word in set(get_stop_words(language)):
            languages_by_word[word].append(language)
    texts = [text for text in texts if text]
    votes: Counter[str] = Counter()
    for text in texts[:: len(texts) // SAMPLE + 1]:
        hits = Counter(language for word in words(text) for language in languages_by_word.get(word, ()))
        votes.update(language for language, _ in hits.most_common(1))
    return [language for language, count in votes.items() if count >= LEAST_SHARE * votes.total()]


def stop_words(languages: Sequence[str]) -> frozenset[str]:
    return frozenset(word for language in languages for word in get_stop_words(language))
