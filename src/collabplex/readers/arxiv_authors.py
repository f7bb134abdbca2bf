"""Repairs to the author lists that arXiv parses from its submitters' free text."""

import functools
import re

from collabplex.readers.batches import Spelling
from collabplex.readers.names import decode_tex, is_group, split_name, without_et_al

_INSTITUTION = (
    r"observato\w+|osservatorio|universi\w+|univ|inst|[iI]n?stitut\w*|laborator\w+|dept|"
    r"depart[ae]?ment\w*|school|cent(?:er|re)|telescope|nasa|cnrs|astroph\w+|astronom\w+|physics"
)
_STRAY = re.compile(rf"\b(?:{_INSTITUTION}|pages|figures|request|latex|uuencoded)\b", re.IGNORECASE)
_ON_BEHALF = re.compile(r"\s+(?:for|on behalf of|with) the\b.*", re.IGNORECASE)
_JOINT = re.compile(r";|:|&|(?<=[a-z]{4})\. (?=[A-Z]\.)|(?:^|\s)(?:and|et)(?:\s|$)")
_WORD = r"[A-Z][^\W\d_][\w'-]+"
# Names that ran together for want of a comma: "A. P. Bex T. E. Cor", "Al P. Bex Di T. Cor".
_FULL_NAME = re.compile(rf"(?:(?:[A-Z]\. ){{2,}}|{_WORD} [A-Z]\. ){_WORD}")
_SHORT_NAME = re.compile(rf"(?:[A-Z]\. )+{_WORD}")
_SOUND_SURNAME = re.compile(r"[A-Z][a-z]+(?:-[A-Z]?[a-z]+)?")
_SOUND_GIVEN = re.compile(r"[A-Z](?:\.|[a-z]+)(?:[ -]-?[A-Z](?:\.|[a-z]+))?(?: [A-Z]\.)?")
_SUFFIXES = ("Jr", "Sr", "II", "III", "IV")


@functools.lru_cache(maxsize=1 << 20)
def repair_author(entry: tuple[str, ...]) -> tuple[tuple[Spelling, ...], str]:
    """The people in one (surname, forenames, suffix), and what was wrong with it, if anything.

    >>> repair_author(("al.", "A. Bex et", ""))
    ((Spelling(id=None, name='A. Bex', surname='Bex', given='A.'),), 'incomplete')
    """
    surname, given, suffix = (*entry, "", "", "")[:3]
    if not (_SOUND_SURNAME.fullmatch(surname) and _SOUND_GIVEN.fullmatch(given)):
        surname, given = (_tidied(part) for part in (surname, given))
    given = given.replace(". -", ".-")
    written = f"{given} {surname}".strip()
    name = _ON_BEHALF.sub("", without_et_al(written))
    pieces = [piece for part in _JOINT.split(name) for piece in _apart(part.strip())]
    people = [piece for piece in pieces if not is_group(piece) and not _is_stray(piece)]
    if people == [written] and len(surname.strip(".")) > 1:
        ending = f" {suffix.strip('.')}." if suffix.startswith(("Jr", "Sr")) else f" {suffix}"
        return (Spelling(None, (written + ending).strip(), surname, given),), ""
    if written != without_et_al(written):
        fault = "incomplete"
    elif any(map(is_group, pieces)):
        fault = "collaborations"
    else:
        fault = "repaired_names" if people else "stray_words"
    return tuple(Spelling(None, person, *split_name(person)[:2]) for person in people), fault


def _tidied(part: str) -> str:
    return " ".join(re.sub(r"(?<!\\)~", " ", decode_tex(part)).split()).strip(",")


def _apart(text: str) -> list[str]:
    for pattern, fewest in ((_FULL_NAME, 2), (_SHORT_NAME, 3)):
        names = pattern.findall(text)
        if len(names) >= fewest and " ".join(names) == text:
            return names
    return [text] if text else []


def _is_stray(text: str) -> bool:
    letters = [character for character in text if character.isalpha()]
    if not letters or _STRAY.search(text):
        return True
    if " " not in text and text.isascii():
        # One word is a name only if it is written like one: not "UK", "latex" or "J".
        capitals = sum(map(str.isupper, letters))
        return not 0 < 2 * capitals <= len(letters) or text.strip(".") in _SUFFIXES
    return False
