"""The user's own word on who is who: aliases and a roster."""

import functools
import logging
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collabplex._core.arrays import Ints, Mask
from collabplex.errors import CollabplexError, quoted
from collabplex.people.names import person_keys

log = logging.getLogger(__name__)


class Directory:
    """Finds the people whom a user lists: by id, or by a name that only one of them has."""

    def __init__(
        self, keys: pa.Array, spellings: pa.Table, mode: str, counts: Counter[str]
    ) -> None:
        self._keys, self._spellings, self._mode, self._counts = keys, spellings, mode, counts
        self._leads_to: dict[str, str] = {}

    def merge(self, aliases: Sequence[tuple[str, str]]) -> tuple[pa.Array, Mask]:
        """The keys with each alias replaced by the name that it leads to, and which those are."""
        written = [alias for alias, _ in aliases]
        starts, ends = self._keys_of(written), self._keys_of([name for _, name in aliases])
        for alias, start, end in zip(written, starts, ends, strict=True):
            if start != end and self._leads_to.setdefault(start, end) != end:
                raise CollabplexError(f"The alias {alias!r} is given two different names.")
        if aliases:
            keyed = zip(written, starts, strict=True)
            self._report([alias for alias, key in keyed if key not in self._known], "aliases")
        position = pc.index_in(self._keys, pa.array(list(self._leads_to), pa.string()))
        replaced = pa.array(map(self._last, self._leads_to), pa.string()).take(position)
        return pc.coalesce(replaced, self._keys), np.array(replaced.is_valid())

    def find(self, roster: Sequence[str], people: pa.Array) -> Ints:
        """Where the people on the roster, under any of their aliases, stand among `people`."""
        keys = pa.array(map(self._last, self._keys_of(roster)), pa.string())
        positions = pc.index_in(keys, people)
        if positions.null_count == len(roster):
            raise CollabplexError(f"No one on the roster ({quoted(roster, 3)}) is in the data.")
        self._report([roster[int(i)] for i in np.flatnonzero(positions.is_null())], "roster")
        return np.unique(positions.drop_null())

    def _keys_of(self, entries: Sequence[str]) -> list[str]:
        names = pa.array(entries, pa.string())
        exact, keys = (person_keys(names, mode).to_pylist() for mode in ("exact", self._mode))
        return list(map(self._key_of, exact, keys))

    def _key_of(self, entry: str, key: str) -> str:
        if entry in self._known:
            return entry
        namesakes = {key} if key in self._known else self._ids_by_name.get(key, {key})
        if len(namesakes) > 1:
            raise CollabplexError(
                f"{entry!r} is the name of {quoted(sorted(namesakes), 5)}. List the id instead."
            )
        return min(namesakes)

    def _last(self, key: str) -> str:
        chain = [key]
        while following := self._leads_to.get(chain[-1]):
            if following in chain:
                return min(chain[chain.index(following) :])
            chain.append(following)
        return chain[-1]

    def _report(self, unmatched: list[str], listing: str) -> None:
        self._counts[f"unmatched_in_{listing}"] = len(unmatched)
        if unmatched:
            log.warning("Not in the data, though in the %s: %s", listing, quoted(unmatched, 50))

    @functools.cached_property
    def _known(self) -> set[str]:
        return set(self._keys.to_pylist()) - {""}

    @functools.cached_property
    def _ids_by_name(self) -> dict[str, set[str]]:
        ids = defaultdict(set)
        with_id = self._spellings.select(["id", "name"]).drop_null()
        keys = person_keys(with_id["name"].combine_chunks(), self._mode)
        for person, key in zip(with_id["id"].to_pylist(), keys.to_pylist(), strict=True):
            ids[key].add(person)
        return ids
