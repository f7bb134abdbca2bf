"""Keys for people's names: two spellings with one key are one person."""

import functools
import html
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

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
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\s.~]+\.?")
_INITIAL = re.compile(r"-?[^\W\d_](?:-?[^\W\d_])?\.|[A-Za-z]")
ET_AL = re.compile(r"(?:^|[\s,]+)(?:et\.? ?al\b\.?|and others|^others)\s*$", re.IGNORECASE)


class NameParts(NamedTuple):
    """A name taken apart."""

    surname: str
    given: str
    suffix: str = ""


def exact_key(name: str) -> str:
    """The name, trimmed and in Unicode's composed form."""
    return unicodedata.normalize("NFC", name).strip()


def person_key(name: str, mode: str, surname: str | None = None, given: str | None = None) -> str:
    """The key of a name, with its parts where the source has them apart; empty if it has none.

    >>> person_key("Várnok, J.", "folded") == person_key(r"J. V\\'arnok", "folded")
    True
    >>> person_key("Otto van der Quill", "initial")
    'vanderquill o'
    """
    if mode == "exact" or _DIGIT.search(name):
        return exact_key(name)
    if surname is None:
        name = decode_tex(without_html(name))
        if mode == "folded" and "," not in name and not name.endswith("."):
            return fold(name)
        parts = split_name(name)
    else:
        suffix = None if name.endswith(surname) else _SUFFIX.search(name)
        parts = NameParts(surname, given or "", suffix[1] if suffix else "")
    if mode == "folded":
        return fold(parts.given + parts.surname + parts.suffix)
    return f"{fold(parts.surname)} {fold(parts.given)[:1]}".strip()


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


def fold(text: str) -> str:
    """The text without case, accents, spacing and punctuation. Other scripts stay as they are."""
    if text.isascii():
        return text.lower().encode().translate(None, _PUNCTUATION).decode()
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
