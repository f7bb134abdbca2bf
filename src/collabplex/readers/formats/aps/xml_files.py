"""APS's XML release, cut between articles so that one fault spoils only one of them."""

import re
from collections.abc import Iterator
from html.entities import html5

from lxml import etree

from collabplex.errors import CollabplexError
from collabplex.readers.batches import Batch, Packed
from collabplex.readers.dates import iso_day
from collabplex.readers.files import MAX_RECORD_BYTES, Source
from collabplex.readers.formats.aps.fields import doi_key, pacs_code

BLOCK_BYTES = 2 << 20
# Parsing this much text at a time keeps the trees small, and a fault cheap to isolate.
TREE_BYTES = 32 << 10
_START = re.compile(rb"(?=<article[\s>])")
_BETWEEN = re.compile(rb"(?<=</article>)\s*(?=<article[\s>])")
_DECLARATION = re.compile(rb"<\?xml[^>]*\?>")
_ENTITY = re.compile(rb"&(\w+;)")
_DOI = re.compile(rb"10\.\d{4}/[^\s\"<]+")
# No DTD is ever passed on, so no entity can be defined; these options forbid it too.
_PARSER = etree.XMLParser(
    resolve_entities=False,
    load_dtd=False,
    no_network=True,
    remove_comments=True,
    remove_blank_text=True,
    collect_ids=False,
)


def xml_blocks(source: Source) -> Iterator[tuple[str, bytes, bytes]]:
    """Cut a file into blocks of whole articles, each with the file's name and XML declaration."""
    with source.open() as stream:
        pending = stream.read(BLOCK_BYTES)
        first = _START.search(pending)
        prolog = pending[: first.start()] if first else pending
        if not first and not re.search(rb"<articles[^>]*/>|</articles>", pending):
            raise CollabplexError(f"{source} is not APS's XML: it holds no <article>.")
        if not first:
            return
        declaration = b"".join(_DECLARATION.findall(prolog)[:1])
        pending = pending[first.start() :]
        while more := stream.read(BLOCK_BYTES):
            if cut := _BETWEEN.search(more):
                yield str(source), declaration, pending + more[: cut.start()]
                pending = more[cut.end() :]
            elif len(pending := pending + more) > MAX_RECORD_BYTES:
                raise source.record_too_long()
    closing = b"</articles>" if b"<articles" in prolog else b"</article>"
    articles, found, rest = pending.rpartition(closing)
    if not found or _START.search(rest):
        raise CollabplexError(f"{source} is cut short: it does not end in {closing.decode()}.")
    yield str(source), declaration, articles + closing if closing == b"</article>" else articles


def read_xml_block(part: tuple[str, bytes, bytes]) -> Packed:
    """Read the articles in one of the blocks that `xml_blocks` gives."""
    name, declaration, articles = part
    batch = Batch(name)
    start = 0
    while start < len(articles):
        cut = _BETWEEN.search(articles, start + TREE_BYTES)
        end = cut.end() if cut else len(articles)
        _read(articles[start:end], declaration, batch, [_BETWEEN, _START])
        start = end
    return batch.pack()


def _read(text: bytes, declaration: bytes, batch: Batch, cuts: list[re.Pattern[bytes]]) -> None:
    """Parse many articles at once. After a fault, split them at each of `cuts` and try again."""
    try:
        root = etree.fromstring(declaration + b"<articles>" + text + b"</articles>", _PARSER)
    except etree.XMLSyntaxError as error:
        if cuts:
            for piece in cuts[0].split(text):
                _read(_ENTITY.sub(_as_numbers, piece), declaration, batch, cuts[1:])
        elif _START.match(text):
            doi = _DOI.search(text)
            batch.damage(doi[0].decode("latin-1") if doi else repr(text[:60]), error.msg)
        return
    for article in root.iterchildren("article"):
        _add_article(article, batch)


def _as_numbers(entity: re.Match[bytes]) -> bytes:
    """Write one of HTML's named characters by number, since XML knows no names without a DTD."""
    characters = html5.get(entity[1].decode(), "")
    return b"".join(b"&#%d;" % ord(character) for character in characters) or entity[0]


def _add_article(article: etree._Element, batch: Batch) -> None:
    printed, members, labels = None, [], []
    # Only the article's own children: a related article's authors may be nested deeper.
    for child in article.iterchildren("authgrp", "author", "issue", "pacs"):
        tag = child.tag
        if tag == "authgrp":
            for author in child:
                if author.tag == "author":
                    members.append(batch.number(_name_parts(author)))
        elif tag == "issue":
            printed = child.get("printdate")
        elif tag == "pacs":
            for element in child.iter("pacscode"):
                if code := pacs_code(_text(element), batch.counts):
                    labels.append(code)
        else:
            members.append(batch.number(_name_parts(child)))
    published = None if iso_day(printed) else article.find("history/published")
    day = batch.day(printed, None if published is None else published.get("date"))
    if doi := article.get("doi") or article.findtext("doi"):
        batch.add(doi_key(doi), day, labels, members)
    else:
        batch.damage(f"the article {article.findtext('title')!r}", "it has no DOI")


def _name_parts(author: etree._Element) -> tuple[None, str, str, str]:
    """Give an author as a spelling that has the suffix as its name, as `with_people` expects."""
    given = surname = suffix = ""
    for part in author:
        if text := _text(part):
            tag = part.tag
            if tag == "surname":
                surname += " " + text
            elif tag in ("givenname", "middlename"):
                given += " " + text
            elif tag == "suffix":
                suffix = text
    return None, suffix, surname, given


def _text(element: etree._Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""
