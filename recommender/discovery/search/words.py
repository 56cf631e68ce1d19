"""The words of a name, and the slips that someone may make in typing one."""

from string import ascii_lowercase

from recommender.engine.names import ARTICLES, fold

FILLERS = frozenset([*ARTICLES.split("|"), "and"])
NUMERALS = {"ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8"}


def words_of(text: str) -> list[str]:
    return [NUMERALS.get(word, word) for word in fold(text).split()]


def slips_of(word: str) -> set[str]:
    """Every spelling with one letter dropped, added, changed or swapped with the next."""
    cuts = [(word[:place], word[place:]) for place in range(len(word))]
    return {
        *(left + right[1:] for left, right in cuts),
        *(left + right[1:2] + right[0] + right[2:] for left, right in cuts),
        *(left + letter + right[skip:] for left, right in cuts for letter in ascii_lowercase for skip in (0, 1)),
        *(word + letter for letter in ascii_lowercase),
    }
