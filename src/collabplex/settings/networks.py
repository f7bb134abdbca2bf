"""The settings of the networks to study."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    field_validator,
    model_validator,
)

from collabplex.errors import CollabplexError, suggestion
from collabplex.settings.fields import AnyCase, FirstDay, LastDay, Settings, Text, Texts

MAX_LAYERS = 50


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
