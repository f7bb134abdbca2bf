"""The settings of each kind of source."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from collabplex.errors import suggestion
from collabplex.settings.fields import (
    AnyCase,
    Encoding,
    InputPath,
    NameMode,
    OneOrMore,
    Settings,
    Text,
    Texts,
)

COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
COMPANION = re.compile(r"(.*?)_?(layers|nodes|activity)\.(?:txt|csv|tsv)(?:\.\w+)?")
_EDGES_ENDING = re.compile(rf"(_?multiplex)?\.\w+({'|'.join(map(re.escape, COMPRESSED))})?$")


class Dataset(Settings):
    """A source of teams."""

    path: Annotated[list[InputPath], OneOrMore, Field(min_length=1)]
    """A file, a folder, a zip archive, or a list of them."""
    title: str | None = None
    """Free text that names the data set to a reader."""
    names: NameMode = "folded"
    """When two spellings are one person: `exact`, `folded` or `initial`."""
    aliases: InputPath | None = None
    """A table with the columns `alias` and `name`: spellings or ids that are one person."""
    roster: InputPath | None = None
    """A list of names or ids, one to a line or in a column `name`: the only people to study."""

    def files(self) -> list[Path]:
        """All that the reader opens."""
        return self.path


class Columns(Settings):
    """The headers of a table's columns, in any letter case."""

    members: Text
    """The people: a list in each cell, or one on each row."""
    team: Text | None = None
    """Rows that share this id are one team. Without it, each row is a team."""
    date: Text | None = None
    """A year, a month or a day."""
    labels: Texts = []
    """One or more columns of labels to pick layers by."""
    member_names: Text | None = None
    """Display names, in the order of `members`, which then holds ids."""


class TableDataset(Dataset):
    """Delimited text, Parquet or a workbook."""

    format: Literal["table"] = "table"
    """The kind of source."""
    columns: Columns | None = None
    """Which column is which. Usual headers, Scopus's and OpenAlex's among them, need none."""
    list_separator: Text | None = None
    """What separates the items in a cell. By default `|` or `;`, whichever the column holds."""
    label_separator: Text | None = None
    """The same for labels, where it differs; `none` keeps each cell whole."""
    date_format: Text | None = None
    """A `strptime` format, such as `%d/%m/%Y`, for dates that could be read in two ways."""
    encoding: Encoding = "utf-8"
    """The encoding of a text file."""
    sheet: Text | None = None
    """The sheet of a workbook, where several have the columns."""


class ApsDataset(Dataset):
    """The APS Data Sets for Research, as XML or JSON."""

    format: Literal["aps"] = "aps"
    """The kind of source."""
    pacs: InputPath | None = None
    """A table of further codes, with a column `doi` and columns whose headers hold `pacs`."""

    def files(self) -> list[Path]:
        return [*self.path, *filter(None, [self.pacs])]


TitleKind = Literal["film", "short", "tv-film", "video", "game", "series", "episode"]
Category = Literal[
    "actor",
    "actress",
    "self",
    "director",
    "writer",
    "producer",
    "composer",
    "cinematographer",
    "editor",
    "production_designer",
    "casting_director",
    "archive_footage",
    "archive_sound",
]


class ImdbDataset(Dataset):
    """What both of IMDb's formats have."""

    title_kinds: Annotated[list[Annotated[TitleKind, AnyCase]], OneOrMore, Field(min_length=1)] = [
        "film",
        "short",
    ]
    """Any of `film`, `short`, `tv-film`, `video`, `game`, `series` and `episode`."""


class ImdbListsDataset(ImdbDataset):
    """IMDb's plain-text lists, as published until 2017."""

    format: Literal["imdb-lists"] = "imdb-lists"
    """The kind of source."""
    suspended: bool = False
    """Whether suspended titles count."""
    skip_notes: Texts = ["archive footage", "archive sound"]
    """Credits with a note that starts like one of these, such as `uncredited`, are left out."""


class ImdbTsvDataset(ImdbDataset):
    """IMDb's non-commercial data sets."""

    format: Literal["imdb-tsv"] = "imdb-tsv"
    """The kind of source."""
    credits: Annotated[list[Annotated[Category, AnyCase]], OneOrMore, Field(min_length=1)] = [
        "actor",
        "actress",
    ]
    """The values of `category` in `title.principals` that count."""


class ArxivDataset(Dataset):
    """arXiv's metadata snapshot."""

    format: Literal["arxiv"] = "arxiv"
    """The kind of source."""
    cross_lists: bool = True
    """Whether a paper has all its categories as labels, or only the primary one."""


class OpenAlexDataset(Dataset):
    """OpenAlex works, from the snapshot or the API."""

    format: Literal["openalex"] = "openalex"
    """The kind of source."""
    level: Annotated[Literal["topic", "subfield", "field", "domain"], AnyCase] = "subfield"
    """The level of labels: `topic`, `subfield`, `field` or `domain`."""
    topics: Annotated[Literal["all", "primary"], AnyCase] = "all"
    """Whether `all` of a work's topics give labels, or only the `primary` one."""
    within: Texts = []
    """Keep only works with such a topic, subfield, field or domain, by its whole name."""


class EdgesDataset(Dataset):
    """A ready-made multiplex: lines of layer, node, node and an optional weight."""

    format: Literal["edges"] = "edges"
    """The kind of source."""
    layer_names: InputPath | None = None
    """Lines of id and name. By default `X_layers.txt`, beside `X_multiplex.edges`."""
    node_names: InputPath | None = None
    """Lines of id and name. By default `X_nodes.txt`."""
    activity: InputPath | None = None
    """Lines of layer and node, which keep isolated nodes. By default `X_activity.txt`."""

    def files(self) -> list[Path]:
        given = [*self.path, *filter(None, [self.layer_names, self.node_names, self.activity])]
        return [*given, *self.companions()]

    def companions(self) -> list[Path]:
        """The files of names and activity that lie beside an edge list that `path` names."""
        return [
            beside
            for path in self.path
            if path.is_file()
            for beside in sorted(path.parent.iterdir())
            if (parts := COMPANION.fullmatch(beside.name.lower()))
            and parts[1] == _EDGES_ENDING.sub("", path.name.lower())
        ]


_Formats = (
    TableDataset
    | ApsDataset
    | ImdbListsDataset
    | ImdbTsvDataset
    | ArxivDataset
    | OpenAlexDataset
    | EdgesDataset
)
FORMATS = {model.model_fields["format"].default: model for model in get_args(_Formats)}


def _with_format(settings: Any) -> Any:
    if not isinstance(settings, Mapping):
        return settings
    others = {key: value for key, value in settings.items() if str(key).lower() != "format"}
    given = [str(value) for key, value in settings.items() if key not in others and value]
    name = given[0].strip().lower().replace("_", "-") if given else "table"
    if name not in FORMATS:
        raise ValueError(f"{given[0]!r} is not a format. {suggestion(name, FORMATS)}")
    return {**others, "format": name}


AnyDataset = Annotated[_Formats, Field(discriminator="format"), BeforeValidator(_with_format)]
