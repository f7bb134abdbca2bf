"""The exception for bad input or settings, and helpers that word its messages."""

import difflib
from collections.abc import Iterable


class CollabplexError(ValueError):
    """The data, the settings or an argument cannot be used as given.

    The message names the cause and, where there is one, the fix. It is a subclass of `ValueError`.
    Any other exception from the library points to a bug or to a failure of the system.

    Attributes
    ----------
    args : tuple of str
        The message, which ``str(error)`` also gives.
    """


def nearest(word: str, candidates: Iterable[str], count: int = 1, cutoff: float = 0.5) -> list[str]:
    """Return up to `count` candidates that are spelt most like `word`, ignoring letter case.

    `cutoff` is the least similarity that counts as a match, from 0 to 1.
    """
    by_lower_case = {candidate.casefold(): candidate for candidate in candidates}
    matches = difflib.get_close_matches(word.casefold(), by_lower_case, count, cutoff)
    return [by_lower_case[match] for match in matches]


def quoted(words: Iterable[str], most: int = 12) -> str:
    """Quote and join `words` for a message, cutting long words and listing at most `most`."""
    listed = list(words)
    shortened = [word if len(word) <= 60 else word[:57] + "..." for word in listed[:most]]
    shown = ", ".join(map(repr, shortened))
    return f"{shown} and {len(listed) - most} more" if len(listed) > most else shown


def suggestion(word: str, candidates: Iterable[str]) -> str:
    """Return a sentence that offers the candidate nearest to `word`, or else lists them."""
    listed = list(candidates)
    if match := nearest(word, listed):
        return f"Did you mean {match[0]!r}?"
    return f"Choose from {quoted(listed)}." if listed else "None is defined."
