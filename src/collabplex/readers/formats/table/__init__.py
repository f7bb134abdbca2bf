"""Any table with one row for each team, or one row for each member."""

from typing import TYPE_CHECKING, Literal

from collabplex.readers.base import Dataset
from collabplex.readers.folders import PARQUET, WORKBOOKS
from collabplex.settings.fields import Encoding, Settings, Text, Texts

if TYPE_CHECKING:
    from collabplex.records import Records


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

    endings = (".csv", ".tsv", ".tab", *PARQUET, *WORKBOOKS)
    file_kind = "table"
    memory_per_mb = 14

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

    @property
    def separator_of_labels(self) -> str | None:
        """The separator that is set for labels, or else the one for all lists."""
        return self.label_separator or self.list_separator

    def read(self, threads: int = 1) -> "Records":
        from collabplex.readers.formats.table.teams import read_table

        return read_table(self)
