"""Keys for people's names. Two spellings with the same key are one person."""

import functools
import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from anyascii import anyascii

from collabplex._core.arrays import Mask
from collabplex.people.names import ET_AL, SUFFIX, NameParts, decode_tex, split_name, without_html


def spelling_keys(spellings: pa.Table, mode: str) -> tuple[pa.Array, pa.Array, Mask]:
    """Give each spelling's key, its name for display, and whether it ends in "et al.".

    The key is the source's id if there is one, and otherwise comes from the name.
    """
    keys, names = spellings["id"].combine_chunks(), spellings["name"].combine_chunks()
    lacks_id = np.array(keys.is_null())
    has_et_al = np.zeros(len(keys), np.bool_)
    if lacks_id.any():
        written, surnames, givens = (
            spellings[part].filter(lacks_id).combine_chunks()
            for part in ("name", "surname", "given")
        )
        if mode != "exact":
            has_et_al[lacks_id] = pc.match_substring_regex(written, ET_AL.pattern)
            written = pc.replace_substring_regex(written, ET_AL.pattern, "")
        keys = pc.replace_with_mask(keys, lacks_id, person_keys(written, mode, surnames, givens))
        names = pc.replace_with_mask(names, lacks_id, pc.utf8_normalize(written, "NFC"))
    return keys, names, has_et_al


def person_keys(
    names: pa.Array, mode: str, surnames: pa.Array | None = None, givens: pa.Array | None = None
) -> pa.Array:
    """Compute each name's key in the mode `exact`, `folded` or `initial`.

    `surnames` and `givens` are the parts of the names, where the source has them. A value with a
    digit is an id and stays exact. The key is empty if a name has no letters.

    >>> person_keys(pa.array(["Várnok, J.", r"J. V\\'arnok"]), "folded").to_pylist()
    ['jvarnok', 'jvarnok']
    >>> person_keys(pa.array(["Otto van der Quill"]), "initial").to_pylist()
    ['vanderquill o']
    """
    names = pc.utf8_trim_whitespace(names)
    if mode == "exact":
        return pc.utf8_normalize(names, "NFC")
    is_id = pc.match_substring_regex(names, r"\p{Nd}")
    if surnames is None or givens is None:
        surnames = givens = pa.nulls(len(names), pa.string())
    parts = [pc.coalesce(surnames, names), pc.fill_null(givens, ""), pa.repeat("", len(names))]
    # Splitting names in Python is slow, so it is done only where it can change the key.
    needs_splitting = pc.if_else(
        surnames.is_valid(),
        pc.match_substring_regex(names, "[JjS][Rr]|I[IV]"),
        mode == "initial" or pc.match_substring_regex(names, r"[,<&\\{}]|\.$"),
    )
    needs_splitting = pc.and_not(needs_splitting, is_id)
    to_split = (texts.filter(needs_splitting).to_pylist() for texts in (names, surnames, givens))
    if found := [_parts_of(mode, *name) for name in zip(*to_split, strict=True)]:
        parts = [
            pc.replace_with_mask(part, needs_splitting, pa.array(own, pa.string()))
            for part, own in zip(parts, zip(*found, strict=True), strict=True)
        ]
    surname, given, suffix = parts
    if mode == "folded":
        keys = _fold(pc.binary_join_element_wise(given, surname, suffix, ""))
    else:
        initial = pc.utf8_slice_codeunits(_fold(given), 0, 1)
        keys = pc.utf8_trim(pc.binary_join_element_wise(_fold(surname), initial, " "), " ")
    return pc.replace_with_mask(keys, is_id, person_keys(names.filter(is_id), "exact"))


def _parts_of(mode: str, name: str, surname: str | None, given: str | None) -> NameParts:
    """Give a name's parts: those that the source has, or else those found by splitting it."""
    if surname is not None:
        suffix = None if name.endswith(surname) else SUFFIX.search(name)
        return NameParts(surname, given or "", suffix[1] if suffix else "")
    name = decode_tex(without_html(name))
    if mode == "folded" and "," not in name and not name.endswith("."):
        return NameParts(name, "")
    return split_name(name)


def _fold(texts: pa.Array) -> pa.Array:
    """Remove case, accents, spacing and punctuation. Letters of other scripts are kept."""
    foreign = pc.invert(pc.string_is_ascii(texts))
    folded = pa.array(map(_fold_letters, texts.filter(foreign).to_pylist()), pa.string())
    texts = pc.ascii_lower(pc.replace_with_mask(texts, foreign, folded))
    return pc.replace_substring_regex(texts, r"[^a-z0-9[:^ascii:]]+", "")


def _fold_letters(text: str) -> str:
    """Fold a text that has characters outside ASCII."""
    kept = []
    takes_accents = True
    for character in unicodedata.normalize("NFKC", text).casefold():
        if not unicodedata.category(character).startswith("M"):
            folded, takes_accents = _fold_letter(character)
            kept.append(folded)
        elif not takes_accents:
            # In Devanagari, Thai and others, a mark is a vowel.
            kept.append(character)
    return "".join(kept)


@functools.cache
def _fold_letter(character: str) -> tuple[str, bool]:
    """Fold a character, and tell whether a combining mark after it is only an accent."""
    script = unicodedata.name(character, "").partition(" ")[0]
    if script == "LATIN":
        return re.sub("[^a-z0-9]", "", anyascii(character).lower()), True
    if script == "GREEK" or character == "ё":
        base_letter = unicodedata.normalize("NFD", character)[0]
        return (base_letter if character.isalpha() else ""), True
    if not character.isalnum() or script == "MODIFIER":
        return "", True
    return character, False
