"""What an entry changes in a stored film."""

from recommender.catalogue.importing.entries import Entry, Values
from recommender.catalogue.importing.fields import MAX_ITEMS
from recommender.catalogue.importing.lists import distinct

SCORE = ("rating", "votes")
CREDIT = ("synopsis_credit", "synopsis_url")


def is_blank(value: object) -> bool:
    return value is None or value == "" or value == []


def changes(stored: Values, entry: Entry, *, fill_only: bool = False) -> Values:
    """The fields to write. For a new film, `stored` is empty. An admin's edits always stand.

    With `fill_only`, no value is replaced, except a score by one that rests on more votes.
    """
    edited = stored.get("edited", ())
    wanted = {
        name: value
        for name, value in entry.values.items()
        if name not in edited and not (fill_only and not is_blank(stored.get(name)))
    }
    if fill_only and entry.values.get("votes", 0) > (stored.get("votes") or 0) and not set(SCORE) & set(edited):
        wanted |= {name: entry.values[name] for name in SCORE if name in entry.values}
    if entry.topics and "tags" not in edited:
        wanted["tags"] = distinct([*(wanted.get("tags") or stored.get("tags", [])), *entry.topics])[:MAX_ITEMS]
    if "libraries" in entry.values and "libraries" not in edited:
        wanted["libraries"] = distinct(stored.get("libraries", []) + entry.values["libraries"])
    # A credit belongs to its synopsis: it comes with a new one, and goes with the old.
    if stored and "synopsis" in entry.values and entry.values["synopsis"] != stored["synopsis"]:
        wanted |= {name: entry.values.get(name, "") if "synopsis" in wanted else stored[name] for name in CREDIT}
    return {name: value for name, value in wanted.items() if value != stored.get(name)}
