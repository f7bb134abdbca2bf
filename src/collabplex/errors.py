"""The one exception that means "the input is at fault", and help in wording it."""

import difflib
from collections.abc import Iterable


class CollabplexError(ValueError):
    """Bad input or settings. The message names the cause and the fix."""


def nearest(word: str, candidates: Iterable[str], count: int = 1, cutoff: float = 0.5) -> list[str]:
    """The candidates spelt most like `word`, whatever their letter case."""
    by_lower_case = {candidate.casefold(): candidate for candidate in candidates}
    matches = difflib.get_close_matches(word.casefold(), by_lower_case, count, cutoff)
    return [by_lower_case[match] for match in matches]


def quoted(words: Iterable[str], most: int = 12) -> str:
    """A list for a message, cut to a line's length."""
    listed = list(words)
    shown = [repr(word if len(word) <= 60 else word[:57] + "...") for word in listed[:most]]
    return ", ".join(shown) + (f" and {len(listed) - most} more" if len(listed) > most else "")


def suggestion(word: str, candidates: Iterable[str]) -> str:
    """A sentence that offers the nearest valid spelling, or else all of them."""
    listed = list(candidates)
    if match := nearest(word, listed):
        return f"Did you mean {match[0]!r}?"
    return f"Choose from {quoted(listed)}." if listed else "None is defined."
