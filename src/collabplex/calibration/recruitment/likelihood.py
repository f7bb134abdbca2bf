"""The likelihood of real teams under the recruitment model."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from collabplex._core.arrays import Floats, Ints
from collabplex._core.kernels import kernel
from collabplex.calibration.recruitment.seat_orders import Layout, choose_orders, sum_orders
from collabplex.models.recruitment.history import PATH, History, Rows
from collabplex.models.recruitment.mechanisms import describe_paths, list_paths, record
from collabplex.models.recruitment.model import RecruitmentModel
from collabplex.models.recruitment.terms import ACTIVITY, CLOSURE, LINK_DECAY, MECHANISMS
from collabplex.networks.timeline import Timeline


class Effort(NamedTuple):
    """How finely the sums are taken that are too long to take in full."""

    draws: int = 256
    """Paths drawn to outsiders by activity. Each recruiter draws a quarter as many by closure."""
    paths: int = 3
    """Paths kept from an origin to a member. To outsiders it is 3 times that, by activity 8."""
    orders: int = 24
    """Orders of seats that are sampled for a large team."""
    exact: int = 9
    """The most incumbents for whom all orders are summed."""


class Evaluation(NamedTuple):
    """What one model makes of each team. The last three are by team, mechanism and source layer."""

    log_likelihoods: Floats
    effect_slopes: Floats
    """The derivative of each team's log-likelihood by each effect."""
    weight_slopes: Floats
    """The same by the team's own weights, which are the mean of those of its layers."""
    seats: Floats
    """The expected number of seats filled, given who is on the team, per unit of those weights."""
    same_date_seats: Floats
    """Those among them that were filled through a link of the team's own date."""


@dataclass(frozen=True, repr=False)
class Likelihood:
    """The paths to the seats of some teams, from which models near a `pilot` are quickly evaluated.

    Paths and orders are sampled under the pilot, so the result is the more exact the nearer a model
    is to it. Each team is scored with all teams before it as its history.
    """

    pilot: RecruitmentModel
    layout: Layout
    appeals: Floats
    """Each path's weight under the pilot, without that of its mechanism and source layer."""
    kinds: Ints
    """Each path's mechanism * layers + source layer."""
    traits: Floats
    layer_shares: Floats
    """For each team and layer: 1 / the team's number of layers, or 0."""
    orders: Ints
    log_counts: Floats
    effort: Effort

    @classmethod
    def of(
        cls,
        timeline: Timeline,
        scored: Ints,
        pilot: RecruitmentModel,
        stream: Generator,
        effort: Effort = Effort(),  # noqa: B008
    ) -> Self:
        """List the paths of the `scored` teams, which have incumbents and are in rising order."""
        history, layers = History.before(timeline), len(timeline.on_layer)
        scratch = np.full((2, len(history.people)), -1, np.int32)
        room, recorded = np.empty(1 << 16, PATH), 0
        paths, traits, groups, past_teams = [], [], [], []
        for number in scored:
            record(history, recorded, number, pilot.effects)
            recorded, team = number, history.teams[number]
            arguments = (history, number, pilot.weights, pilot.effects, effort.draws, scratch)
            while (listed := list_paths(*arguments, room, stream))[0] > len(room):
                room = np.empty(2 * listed[0], PATH)
            kept = _thinned(room[: listed[0]], team, history.people, effort.paths, stream)
            traits.append(np.empty((len(kept), len(pilot.effects)), np.float32))
            describe_paths(history, number, kept, traits[-1])
            paths.append(kept.view(np.uint8))
            groups.append(listed[1])
            incumbents = history.members[team["start"] : team["start"] + team["incumbents"]]
            past_teams.append(history.people["teams"][incumbents])
        every = np.concatenate(paths).view(PATH)
        layout = Layout(
            *(_starts(traits), every["cell"].copy()),
            *(_starts(past_teams), np.concatenate(past_teams)),
            *(_starts(groups), np.concatenate(groups)),
        )
        on_layer = timeline.on_layer[:, scored]
        layer_shares = (on_layer / on_layer.sum(axis=0)).T
        kinds = every["mechanism"] * layers + every["layer"]
        team_of_path = np.repeat(np.arange(len(scored)), np.diff(layout.path_starts))
        weights = every["weight"].copy()
        appeals = weights / _team_weights(layer_shares, pilot)[team_of_path, kinds]
        orders = choose_orders(layout, weights, effort.orders, effort.exact, stream)
        return cls(
            pilot, layout, appeals, kinds, np.concatenate(traits), layer_shares, *orders, effort
        )

    def reordered(self, model: RecruitmentModel, stream: Generator) -> Self:
        """Sample the orders of seats anew, for a model that is unlike the pilot."""
        orders, log_counts = choose_orders(
            self.layout, self._weigh(model)[1], self.effort.orders, self.effort.exact, stream
        )
        return replace(self, orders=orders, log_counts=log_counts)

    def split(self, teams: int) -> tuple[Self, Self]:
        """Give the likelihood of the first so many teams, and that of the others."""
        early, late = (
            replace(
                self,
                layout=self.layout.part(first, end),
                layer_shares=self.layer_shares[first:end],
                log_counts=self.log_counts[first:end],
            )
            for first, end in ((0, teams), (teams, len(self.log_counts)))
        )
        return early, late

    def evaluate(self, model: RecruitmentModel) -> Evaluation:
        """Compute the log-likelihood of each team, its derivatives, and who filled the seats."""
        own, weights = self._weigh(model)
        likelihoods, used, slopes = sum_orders(self.layout, weights, self.orders, self.log_counts)
        by_effect, by_kind = _add_up(
            self.layout.path_starts, self.kinds, self.traits, own, used, slopes
        )
        return Evaluation(
            likelihoods, by_effect, *by_kind.reshape(3, len(own), len(MECHANISMS), -1)
        )

    def distance(self, model: RecruitmentModel) -> float:
        """Say how far a model's effects move the paths' weights: the spread of the logarithms."""
        return float(np.einsum("pe,e->p", self.traits, model.effects - self.pilot.effects).std())

    def _weigh(self, model: RecruitmentModel) -> tuple[Floats, Floats]:
        """Give each team's own weights, and the weight of each path."""
        own, change = _team_weights(self.layer_shares, model), model.effects - self.pilot.effects
        starts = self.layout.path_starts
        return own, _reweigh(starts, self.kinds, self.traits, own, self.appeals, change)


def _starts(parts: list[Floats] | list[Ints]) -> Ints:
    return np.cumsum([0, *map(len, parts)])


def _team_weights(layer_shares: Floats, model: RecruitmentModel) -> Floats:
    own: Floats = np.einsum("ta,mab->tmb", layer_shares, model.weights)
    return own.reshape(len(own), -1)


@kernel
def _thinned(paths: Rows, team: Rows, people: Rows, most: int, stream: Generator) -> Rows:
    """Keep a few paths of each kind, by systematic sampling, with the same weight in all.

    Closures and paths from the team's own layers are kinds apart, so that the sums stay right when
    a mechanism or carry-over is switched off. They are taken in the order of their people's
    experience, so that the few have the same mix of it as all.
    """
    experience = np.array([people[path.person].teams for path in paths])
    paths = paths[np.argsort(experience, kind="mergesort")]
    ends, kinds = team["incumbents"] + 1, np.empty(len(paths), np.int64)
    for row, path in enumerate(paths):
        is_own = team["layers"] >> path.layer & 1
        kinds[row] = 4 * path.cell + 2 * (path.mechanism == CLOSURE) + is_own
    totals, counts = np.zeros(kinds.max() + 1), np.zeros(kinds.max() + 1, np.int64)
    for row, path in enumerate(paths):
        totals[kinds[row]] += path.weight
        counts[kinds[row]] += 1
    phases, kept = np.full(len(totals), -1.0), 0
    for row, path in enumerate(paths):
        kind, room = kinds[row], most
        if path.cell % ends == ends - 1:
            room *= 8 if path.mechanism <= ACTIVITY else 3
        if counts[kind] > room and path.weight > 0:
            phase = stream.random() if phases[kind] < 0 else phases[kind]
            hits, phases[kind] = divmod(phase + room * path.weight / totals[kind], 1.0)
            path.weight = hits * totals[kind] / room
        if path.weight > 0:
            paths[kept], kept = path, kept + 1
    return paths[:kept].copy()


@kernel
def _reweigh(
    starts: Ints, kinds: Ints, traits: Floats, own: Floats, appeals: Floats, change: Floats
) -> Floats:
    weights = np.empty(len(kinds))
    for team in range(len(own)):
        for path in range(starts[team], starts[team + 1]):
            log = 0.0
            for trait in range(len(change)):
                log += change[trait] * traits[path, trait]
            # A line search may try anything, and must get a number back.
            weights[path] = (
                own[team, kinds[path]] * appeals[path] * math.exp(min(max(log, -50), 50))
            )
    return weights


@kernel
def _add_up(
    starts: Ints, kinds: Ints, traits: Floats, own: Floats, used: Floats, slopes: Floats
) -> tuple[Floats, Floats]:
    """Sum what `sum_orders` gives for each path into the slopes and seats of an `Evaluation`."""
    by_effect, by_kind = np.zeros((len(own), traits.shape[1])), np.zeros((3, *own.shape))
    for team in range(len(own)):
        for path in range(starts[team], starts[team + 1]):
            kind, weight = kinds[path], own[team, kinds[path]]
            if weight:
                by_kind[0, team, kind] += slopes[path] / weight
                by_kind[1, team, kind] += used[path] / weight
                by_kind[2, team, kind] += used[path] / weight * (traits[path, LINK_DECAY] == 0)
                for trait in range(traits.shape[1]):
                    by_effect[team, trait] += slopes[path] * traits[path, trait]
    return by_effect, by_kind
