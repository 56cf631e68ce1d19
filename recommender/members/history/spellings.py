"""The keys under which two services' titles for one film meet."""

import re
from collections.abc import Iterable

from recommender.engine.names import fold, title_key

_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen"
_NUMERALS = "i ii iii iv v vi vii viii ix x"
_DIGITS = {name: str(number) for names in (_WORDS, _NUMERALS) for number, name in enumerate(names.split(), 1)}
_SHORT = _DIGITS | {"twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "saint": "st"}
_FILLER = frozenset(["the", "a", "an", "and", "part", "vol", "volume", "episode", "chapter"])
_SUBTITLE = re.compile(r": | [-–—] |,? or:? | \(")


def whole_keys(titles: Iterable[str]) -> set[str]:
    keys = set()
    for title in titles:
        # Without its middle, 'Star Wars: Episode VIII - The Last Jedi' is what other services call it.
        first, *rest = _SUBTITLE.split(title)
        loose = [_loose_key(title), _loose_key(f"{first} {rest[-1]}") if len(rest) > 1 else ""]
        # 'Nine' and '9' are different films of one year.
        keys.update([title_key(title)], (key for key in loose if not key.isdigit()))
    return keys - {""}


def part_keys(titles: Iterable[str]) -> set[str]:
    """A key for each side of a subtitle, since services often drop one or the other."""
    split = (parts for title in titles if len(parts := _SUBTITLE.split(title)) > 1)
    return {key for parts in split for part in parts if (key := _loose_key(part)) and not key.isdigit()}


def _loose_key(title: str) -> str:
    """Equal for 'Kill Bill: Vol. 2' and 'Kill Bill Volume II', or for 'Twelve Monkeys' and '12 Monkeys'."""
    return "".join(_SHORT.get(word, word) for word in fold(title).split() if word not in _FILLER)
