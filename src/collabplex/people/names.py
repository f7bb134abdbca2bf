"""Keys for people's names: two spellings with one key are one person."""

import functools
import html
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from anyascii import anyascii

_PARTICLE = re.compile(
    r"a[flv]|da[ls]?|de(gli|ll?|[inrs])?|d[iu]|dos?|el|l[ae]|op|te[nr]|v[ao]n|vande[nr]?|zur?", re.I
)
_SUFFIX = re.compile(r"(?:,\s*|\s+|(?<=\w\.))(Jr|Sr|JR|jr|II|III|IV)\.?(?=\s*(?:,|$))")
_TEX = re.compile(r"\\[`'^\"~=.A-Za-z]|[{}]")
_NOT_ALPHANUMERIC = re.compile(r"[^a-z0-9]")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
GROUP = re.compile(
    r"\b(coll?abou?rat\w*|collab|consorti\w+|teams?|groups?|project|survey|experiment|idt)\b"
    # "The Anh" is a name; "the X" and "The ZORP Watch" are not.
    r"|(?-i:^(for |on behalf of )?the |^The .*\b[A-Z]{3}.* )",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\s.~]+\.?")
_INITIAL = re.compile(r"-?[^\W\d_](?:-?[^\W\d_])?\.|[A-Za-z]")
ET_AL = re.compile(r"(?:^|[\s,]+)(?:et\.? ?al\b\.?|and others|^others)\s*$", re.IGNORECASE)


class NameParts(NamedTuple):
    """A name taken apart."""

    surname: str
    given: str
    suffix: str = ""


def person_keys(
    names: pa.Array, mode: str, surnames: pa.Array | None = None, givens: pa.Array | None = None
) -> pa.Array:
    """Each name's key, from its parts where the source has them apart; empty if it has none.

    >>> person_keys(pa.array(["Várnok, J.", r"J. V\\'arnok"]), "folded").to_pylist()
    ['jvarnok', 'jvarnok']
    >>> person_keys(pa.array(["Otto van der Quill"]), "initial").to_pylist()
    ['vanderquill o']
    """
    if mode == "exact":
        return pc.utf8_trim_whitespace(pc.utf8_normalize(names, "NFC"))
    is_id = pc.match_substring_regex(names, r"\p{Nd}")
    if surnames is None or givens is None:
        surnames = givens = pa.nulls(len(names), pa.string())
    parts = [pc.coalesce(surnames, names), pc.fill_null(givens, ""), pa.repeat("", len(names))]
    # Python is slow, and so sees only the names in which it may find something.
    odd = pc.if_else(
        surnames.is_valid(),
        pc.match_substring_regex(names, "[JjS][Rr]|I[IV]"),
        mode == "initial" or pc.match_substring_regex(names, r"[,<&\\{}]|\.$"),
    )
    odd = pc.and_not(odd, is_id)
    given_apart = (texts.filter(odd).to_pylist() for texts in (names, surnames, givens))
    if found := [_parts_of(mode, *name) for name in zip(*given_apart, strict=True)]:
        parts = [
            pc.replace_with_mask(part, odd, pa.array(own, pa.string()))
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
    if surname is not None:
        suffix = None if name.endswith(surname) else _SUFFIX.search(name)
        return NameParts(surname, given or "", suffix[1] if suffix else "")
    name = decode_tex(without_html(name))
    if mode == "folded" and "," not in name and not name.endswith("."):
        return NameParts(name, "")
    return split_name(name)


def without_et_al(name: str) -> str:
    """The name without a closing "et al."."""
    return ET_AL.sub("", name)


def split_name(name: str) -> NameParts:
    """Take apart "Al van Bex", "van Bex, Al", "A.B.Bex", "Bex A.B." or "Bex AB"."""
    suffix = _SUFFIX.search(name)
    name, ending = _SUFFIX.sub("", name), suffix[1] if suffix else ""
    surname, comma, given = name.strip(" ,").partition(",")
    if comma:
        return NameParts(surname.strip(), given.strip(), ending)
    words = _WORD.findall(surname)
    if len(words) < 2:
        return NameParts(surname, "", ending)
    packed_initials = words[-1].isupper() and len(words[-1]) <= 2 and not words[0].isupper()
    if (_is_initial(words[-1]) or packed_initials) and not _is_initial(words[0]):
        start = len(words) - 1
        while _is_initial(words[start - 1]):
            start -= 1
        return NameParts(" ".join(words[:start]), " ".join(words[start:]), ending)
    start = len(words) - 1
    while start > 1 and _PARTICLE.fullmatch(words[start - 1]):
        start -= 1
    return NameParts(" ".join(words[start:]), " ".join(words[:start]), ending)


def _is_initial(word: str) -> bool:
    return bool(_INITIAL.fullmatch(word))


def _fold(texts: pa.Array) -> pa.Array:
    """The texts without case, accents, spacing and punctuation. Other scripts stay as they are."""
    foreign = pc.invert(pc.string_is_ascii(texts))
    folded = pa.array(map(_fold_letters, texts.filter(foreign).to_pylist()), pa.string())
    texts = pc.ascii_lower(pc.replace_with_mask(texts, foreign, folded))
    return pc.replace_substring_regex(texts, r"[^a-z0-9[:^ascii:]]+", "")


def _fold_letters(text: str) -> str:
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
    """The character folded, and whether a mark after it is a mere accent."""
    script = unicodedata.name(character, "").partition(" ")[0]
    if script == "LATIN":
        return _NOT_ALPHANUMERIC.sub("", anyascii(character).lower()), True
    if script == "GREEK" or character == "ё":
        return unicodedata.normalize("NFD", character)[0] * character.isalpha(), True
    if not character.isalnum() or script == "MODIFIER":
        return "", True
    return character, False


def without_html(text: str) -> str:
    """The text without HTML's tags, and with its entities as Unicode."""
    return html.unescape(_TAG.sub("", text)) if "<" in text or "&" in text else text


def is_group(name: str) -> bool:
    """Whether a listed author is a collaboration and not a person."""
    return bool(GROUP.search(name))


def decode_tex(text: str) -> str:
    """The text with TeX's accents and letters as Unicode."""
    return _tex_decoder()(text) if _TEX.search(text) else text


@functools.cache
def _tex_decoder() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text

    convert = LatexNodes2Text().latex_to_text

    def decode(text: str) -> str:
        plain = convert(re.sub(r"(?<!\\)([%&#$])", r"\\\1", text))
        return unicodedata.normalize("NFC", re.sub("ı(?=[\u0300-\u036f])", "i", plain))

    return decode
