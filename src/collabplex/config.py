"""The settings of a study."""

import calendar
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from collabplex.errors import CollabplexError, suggestion

NAME_PATTERN = r"[A-Za-z0-9][A-Za-z0-9_-]*"
MAX_LAYERS = 50
MAX_M = 10
MAX_NODES = 2_000_000


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _lower_case(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _check_name(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        raise ValueError(
            "this name goes into file names, so it takes only ASCII letters, digits, _ and -. "
            "Put free text under `title`"
        )
    return name


def _day_of(value: Any, last: bool) -> date:
    """The first or last day of a year, a month or a day."""
    parts = re.fullmatch(r"(\d{4})(?:[-/](\d\d?))?(?:[-/](\d\d?))?", str(value).strip())
    if not parts:
        raise ValueError(f"{value!r} is not a date; write 2003, 2003-06 or 2003-06-30")
    year, month = int(parts[1]), int(parts[2] or (12 if last else 1))
    return date(year, month, int(parts[3] or (calendar.monthrange(year, month)[1] if last else 1)))


def _existing(path: Path, info: ValidationInfo) -> Path:
    path = Path((info.context or {}).get("folder", "")) / path.expanduser()
    if not path.exists():
        beside = [entry.name for entry in path.parent.glob("*")]
        hint = suggestion(path.name, beside) if beside else "Check the folder."
        raise ValueError(f"{path.absolute()} does not exist. {hint}")
    return path


def _check_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f"{name!r} is not an encoding; try cp1252, latin-1 or utf-16") from None
    return name


AnyCase = BeforeValidator(_lower_case)
OneOrMore = BeforeValidator(_as_list)
Name = Annotated[str, AfterValidator(_check_name)]
Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], OneOrMore]
InputPath = Annotated[Path, AfterValidator(_existing)]
FirstDay = Annotated[date, BeforeValidator(partial(_day_of, last=False))]
LastDay = Annotated[date, BeforeValidator(partial(_day_of, last=True))]
NameMode = Annotated[Literal["exact", "folded", "initial"], AnyCase]


class Settings(BaseModel):
    """A closed set of keys, in any letter case. A key without a value has its default."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, use_attribute_docstrings=True
    )

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, value: Any) -> Any:
        value = cls._expand(value)
        if not isinstance(value, Mapping):
            return value
        settings: dict[str, Any] = {}
        for key, setting in value.items():
            name = str(key).lower()
            if name not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}. {suggestion(name, cls.model_fields)}")
            if name in settings:
                raise ValueError(f"the key {name!r} is given twice")
            settings[name] = setting
        return {name: setting for name, setting in settings.items() if setting is not None}

    @classmethod
    def _expand(cls, value: Any) -> Any:
        """The mapping that a short form stands for."""
        return value


class Dataset(Settings):
    """A source of teams."""

    path: Annotated[list[InputPath], OneOrMore, Field(min_length=1)]
    """A file, a folder, a zip archive, or a list of them."""
    title: str | None = None
    """Free text that names the data set to a reader."""
    names: NameMode = "folded"
    """When two spellings are one person: `exact`, `folded` or `initial`."""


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

    format: Annotated[Literal["table"], AnyCase] = "table"
    """The kind of source."""
    columns: Columns | None = None
    """Which column is which. Usual headers, Scopus's and OpenAlex's among them, need none."""
    list_separator: Text | None = None
    """What separates the items in a cell. By default `|` or `;`, whichever the column holds."""
    label_separator: Text | None = None
    """The same for labels, where it differs; `none` keeps each cell whole."""
    date_format: Text | None = None
    """A `strptime` format, such as `%d/%m/%Y`, for dates that could be read in two ways."""
    encoding: Annotated[str, AfterValidator(_check_encoding)] = "utf-8"
    """The encoding of a text file."""
    sheet: Text | None = None
    """The sheet of a workbook, where several have the columns."""


class Period(Settings):
    """Both ends are inclusive; with either, undated teams are left out."""

    since: FirstDay | None = None
    """The first year, month or day."""
    until: LastDay | None = None
    """The last year, month or day."""

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError(f"`since` ({self.since}) is after `until` ({self.until})")
        return self


class Selection(Period):
    """A choice of teams. A bare list stands for `labels`."""

    labels: Annotated[Texts, Field(min_length=1)] | None = None
    """Shell-style patterns on whole labels, in any letter case. All teams if left out."""
    exclude: Texts = []
    """Patterns for labels that do not count. A team's other labels still do."""

    @classmethod
    def _expand(cls, value: Any) -> Any:
        return {"labels": value} if isinstance(value, str | int | list | tuple) else value


class Network(Period):
    """What every study of a data set has."""

    dataset: str
    """A name under `datasets`."""
    title: str | None = None
    """Free text for figures and LaTeX tables, in place of the name."""
    max_team_size: Annotated[int, Field(ge=2)] | None = None
    """Larger teams are left out. No limit by default."""


class MultiplexStudy(Network):
    """Layers on one set of people."""

    layers: Annotated[dict[Text, Selection], Field(min_length=2, max_length=MAX_LAYERS)] | None = (
        None
    )
    """Each layer's name and teams. One layer for each label if left out."""
    active: Annotated[Literal["all", "any"], AnyCase] = "all"
    """Keep the people who are on `all` layers, or on `any`."""
    pairs: Annotated[list[tuple[str, str]], Field(min_length=1)] | None = None
    """The pairs of layers in Fig. 5 and Table 2. By default the most and the least alike."""

    @field_validator("layers", mode="before")
    @classmethod
    def _name_by_label(cls, layers: Any) -> Any:
        if isinstance(layers, list) and all(isinstance(label, str) for label in layers):
            return {label: [label] for label in layers}
        return layers

    @field_validator("pairs", mode="before")
    @classmethod
    def _accept_one_pair(cls, pairs: Any) -> Any:
        return [pairs] if pairs and all(isinstance(name, str) for name in pairs) else pairs

    @model_validator(mode="after")
    def _check_pairs(self) -> Self:
        if self.layers:
            check_pairs(self.pairs or [], self.layers)
        return self


def check_pairs(pairs: Iterable[Sequence[str]], layers: Collection[str]) -> None:
    """Refuse a pair that does not name two of these layers."""
    for pair in pairs:
        for name in pair:
            if name not in layers:
                raise CollabplexError(
                    f"`pairs` names {name!r}, which is no layer. {suggestion(name, layers)}"
                )
        if pair[0] == pair[1]:
            raise CollabplexError(f"A pair needs two different layers, but has {pair[0]!r} twice.")


class DensityMap(Settings):
    """The grid of Fig. 6c."""

    m: Annotated[list[Annotated[int, Field(ge=2, le=20)]], OneOrMore, Field(min_length=1)] = [
        2,
        4,
        6,
        8,
        10,
    ]
    """Links per new node."""
    p_step: Annotated[float, Field(ge=0.01, le=1)] = 0.2
    """The step of p from 0 to 1."""
    realisations: Annotated[int, Field(ge=1, le=1000)] = 1
    """Duplexes grown for each cell."""

    @field_validator("p_step")
    @classmethod
    def _check_step(cls, step: float) -> float:
        if abs(round(1 / step) * step - 1) > 1e-6:
            raise ValueError(f"{step} does not divide 1; try 0.1, 0.2 or 0.25")
        return step


class Simulation(Settings):
    """The size of the simulations."""

    nodes: Annotated[int, Field(ge=100, le=MAX_NODES)] = 20_000
    """Nodes of a simulated duplex. `p_star` uses the data's own number, up to this one."""
    realisations: Annotated[int, Field(ge=1, le=1000)] = 3
    """Duplexes grown for each point at `nodes`. The paper has 30."""
    interval_realisations: Annotated[int, Field(ge=10, le=1000)] = 10
    """Duplexes grown for each point of the curve that gives `p_star` and its interval."""
    map: DensityMap = DensityMap()
    """The grid of Fig. 6c."""


class Config(Settings):
    """A whole study."""

    seed: Annotated[int, Field(ge=0)] = 1
    """The seed of everything random."""
    datasets: dict[Name, TableDataset] = {}
    """The sources, by name."""
    multiplex: dict[Name, MultiplexStudy] = {}
    """The multiplex networks, by name."""
    simulation: Simulation = Simulation()
    """The size of the simulations."""

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        for name, network in self.multiplex.items():
            if network.dataset not in self.datasets:
                raise ValueError(
                    f"multiplex.{name}.dataset: {network.dataset!r} is not under `datasets`. "
                    + suggestion(network.dataset, self.datasets)
                )
        return self
