"""Parsing people's names: their parts, their markup, and entries that are not people."""

import functools
import html
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple, cast

_PARTICLE = re.compile(
    r"a[flv]|da[ls]?|de(gli|ll?|[inrs])?|d[iu]|dos?|el|l[ae]|op|te[nr]|v[ao]n|vande[nr]?|zur?", re.I
)
SUFFIX = re.compile(r"(?:,\s*|\s+|(?<=\w\.))(Jr|Sr|JR|jr|II|III|IV)\.?(?=\s*(?:,|$))")
_TEX = re.compile(r"\\[`'^\"~=.A-Za-z]|[{}]")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
GROUP = re.compile(
    r"\b(coll?abou?rat\w*|collab|consorti\w+|teams?|groups?|project|survey|experiment|idt)\b"
    # "The Anh" is a name; "the X" and "The ZORP Watch" are not.
    r"|(?-i:^(for |on behalf of )?the |^The .*\b[A-Z]{3}.* )",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\s.~]+\.?")
_INITIAL = re.compile(r"-?[^\W\d_](?:-?[^\W\d_])?\.|[A-Za-z]")
ET_AL = re.compile(r"(?i)(?:^|[\s,]+)(?:et\.? ?al\b\.?|and others|^others)\s*$")


class NameParts(NamedTuple):
    """The parts of a name."""

    surname: str
    given: str
    suffix: str = ""


def without_et_al(name: str) -> str:
    """Remove an "et al." from the end of a name."""
    return ET_AL.sub("", name)


def split_name(name: str) -> NameParts:
    """Split a name such as "Al van Bex", "van Bex, Al", "A.B.Bex", "Bex A.B." or "Bex AB"."""
    suffix = SUFFIX.search(name)
    name, ending = SUFFIX.sub("", name), suffix[1] if suffix else ""
    surname, comma, given = name.strip(" ,").partition(",")
    if comma:
        return NameParts(surname.strip(), given.strip(), ending)
    words = _WORD.findall(surname)
    if len(words) < 2:
        return NameParts(surname, "", ending)
    packed_initials = words[-1].isupper() and len(words[-1]) <= 2 and not words[0].isupper()
    # The surname comes first if the name ends in initials and does not start with one.
    if (_INITIAL.fullmatch(words[-1]) or packed_initials) and not _INITIAL.fullmatch(words[0]):
        start = len(words) - 1
        while _INITIAL.fullmatch(words[start - 1]):
            start -= 1
        return NameParts(" ".join(words[:start]), " ".join(words[start:]), ending)
    # Otherwise it is the last word, with the particles before it.
    start = len(words) - 1
    while start > 1 and _PARTICLE.fullmatch(words[start - 1]):
        start -= 1
    return NameParts(" ".join(words[start:]), " ".join(words[:start]), ending)


def without_html(text: str) -> str:
    """Remove HTML's tags from a text, and turn its entities into Unicode."""
    return html.unescape(_TAG.sub("", text)) if "<" in text or "&" in text else text


def is_group(name: str) -> bool:
    """Tell whether a listed author is a collaboration and not a person."""
    return bool(GROUP.search(name))


def decode_tex(text: str) -> str:
    """Turn TeX's accents and letters into Unicode."""
    if not _TEX.search(text):
        return text
    plain = _tex_decoder()(re.sub(r"(?<!\\)([%&#$])", r"\\\1", text))
    return unicodedata.normalize("NFC", re.sub("ı(?=[\u0300-\u036f])", "i", plain))


@functools.cache
def _tex_decoder() -> Callable[[str], str]:
    """Make the decoder when it is first needed, since its library is slow to load."""
    from pylatexenc.latex2text import LatexNodes2Text

    return cast(Callable[[str], str], LatexNodes2Text().latex_to_text)
