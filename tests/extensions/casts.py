"""An example of a new format. Copied to `readers/formats/`, this file is all that it takes.

A file has the line `#casts`, and then a line for each play: `Hamlet; 1999; drama; Al Bex, Di Cor`.
"""

from typing import TYPE_CHECKING, Literal

from collabplex.readers.base import Dataset
from collabplex.settings.fields import Text

if TYPE_CHECKING:
    from collabplex.records import Records


class CastsDataset(Dataset):
    """Plays with their casts."""

    endings = (".casts",)
    file_kind = ".casts file"
    signature = rb"\A#casts\b"
    memory_per_mb = 10

    format: Literal["casts"] = "casts"
    """The kind of source."""
    between_names: Text = ","
    """What separates the names in a cast."""

    def read(self, threads: int = 1) -> "Records":
        from collabplex.readers.batches import Batch, Spelling, join_batches

        batches = []
        for source in self.sources():
            batch = Batch(str(source))
            for number, line in enumerate(source.lines(), 1):
                fields = [field.strip() for field in line.split(";")]
                if len(fields) == 4:
                    title, year, genre, cast = fields
                    names = [name.strip() for name in cast.split(self.between_names)]
                    members = [batch.number(Spelling(id=None, name=name)) for name in names]
                    batch.add(title, batch.day(year), [genre], members)
                elif line.strip() and not line.startswith("#"):
                    batch.damage(number, "expected a title, a year, a genre and a cast")
            batches.append(batch.pack())
        return join_batches(batches, str(self.path[0]))
