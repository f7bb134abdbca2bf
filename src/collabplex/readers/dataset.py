"""The reader for each format. Each is imported only when needed, since some are slow to load."""

from collabplex.records import Records
from collabplex.settings.datasets import AnyDataset


def read_dataset(dataset: AnyDataset, threads: int = 1) -> Records:
    """A data set's records, whatever its format."""
    match dataset.format:
        case "table":
            from collabplex.readers.formats.table import read_table

            return read_table(dataset)
        case "aps":
            from collabplex.readers.formats.aps.release import read_aps

            return read_aps(dataset, threads)
        case "imdb-lists":
            from collabplex.readers.formats.imdb.lists import read_imdb_lists

            return read_imdb_lists(dataset, threads)
        case "imdb-tsv":
            from collabplex.readers.formats.imdb.tsv import read_imdb_tsv

            return read_imdb_tsv(dataset, threads)
        case "arxiv":
            from collabplex.readers.formats.arxiv.papers import read_arxiv

            return read_arxiv(dataset, threads)
        case "openalex":
            from collabplex.readers.formats.openalex import read_openalex

            return read_openalex(dataset, threads)
        case "edges":
            from collabplex.readers.formats.edges import read_edges

            return read_edges(dataset)
