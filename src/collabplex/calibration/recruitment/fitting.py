"""Finding the recruitment model's parameters of the greatest likelihood."""

import logging
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.random import Generator
from scipy import sparse
from scipy.linalg import cho_solve, cholesky, solve_triangular
from scipy.optimize import minimize

from collabplex._core.arrays import Floats, Ints
from collabplex._core.incidence import column_counts
from collabplex._core.seeds import random_stream
from collabplex.calibration.recruitment.likelihood import Likelihood
from collabplex.calibration.recruitment.pooling import Pooling
from collabplex.models.recruitment.model import RecruitmentModel
from collabplex.networks.sizes import SMALL_TEAM
from collabplex.networks.timeline import Timeline

log = logging.getLogger(__name__)

SCORED_TEAMS = 18_000
"""About how many teams of three incumbents are scored. Larger teams cost more, so fewer are."""
# The first rounds score these parts of that, since they only find a pilot for the last.
_PILOT_ROUNDS = (0.05, 0.05, 0.15)
# A round whose answer is further than this from its pilot is repeated from there.
_NEAR_PILOT = 0.3
_MOST_ROUNDS = 3
# In standard errors. Fits whose parameters are not reported need come only roughly to the maximum.
_CLOSELY, _ROUGHLY = 0.05, 0.3
# Linear algebra can differ in its last digits with the number of cores, and must not show.
_DECIMALS = 7


@dataclass(frozen=True, repr=False)
class RecruitmentFit:
    """The fitted model of a timeline, with the teams that it was scored on."""

    timeline: Timeline
    pooling: Pooling
    parameters: Floats
    likelihood: Likelihood
    scored: Ints
    stands_for: Floats
    """For each scored team, 1 / its chance to be scored."""
    settled: bool
    seed: int

    @classmethod
    def of(cls, timeline: Timeline, seed: int, teams: int = SCORED_TEAMS) -> Self:
        """Fit the model in rounds, each of which samples its paths under the last one's answer."""
        pooling = Pooling.of(len(timeline.on_layer))
        parameters = pooling.start
        for number, part in enumerate([*_PILOT_ROUNDS, *[1] * _MOST_ROUNDS]):
            stream = random_stream(seed, "recruitment fit", number)
            scored, chances = choose_scored(timeline, part * teams, stream)
            likelihood = Likelihood.of(timeline, scored, pooling.model(parameters), stream)
            parameters = maximise(likelihood, pooling, parameters)
            settled = likelihood.distance(pooling.model(parameters)) < _NEAR_PILOT
            if part == 1 and settled:
                break
        log.info("Fitted the recruitment model on %s teams", f"{len(scored):,}")
        return cls(timeline, pooling, parameters, likelihood, scored, 1 / chances, settled, seed)

    @property
    def model(self) -> RecruitmentModel:
        """The model at the fitted parameters."""
        return self.pooling.model(self.parameters)

    def held_out(self, pooling: Pooling, teams: int) -> Floats:
        """Fit to the first so many scored teams, and give each later one's log-likelihood."""
        early, late = self._reordered(pooling).split(teams)
        parameters = maximise(early, pooling, self.parameters, _ROUGHLY)
        return late.evaluate(pooling.model(parameters)).log_likelihoods

    def without_carry_over(self) -> RecruitmentModel:
        """Fit the model in which nobody is recruited through a link of another layer."""
        pooling = self.pooling.without_carry_over()
        return pooling.model(maximise(self._reordered(pooling), pooling, self.parameters, _ROUGHLY))

    def _reordered(self, pooling: Pooling) -> Likelihood:
        stream = random_stream(self.seed, "recruitment refit")
        return self.likelihood.reordered(pooling.model(self.parameters), stream)

    def disturbances(self, count: int) -> tuple[Floats, Floats]:
        """Draw changes to the scored teams' weights, and how the parameters would follow each.

        This is a multiplier bootstrap, with one Newton step in place of each refit. The prior is
        disturbed too, so that what the data cannot tell stays uncertain.
        """
        model, stream = self.model, random_stream(self.seed, "recruitment intervals")
        evaluation = self.likelihood.evaluate(model)
        scores = self.pooling.scores(model, evaluation, self.likelihood.layer_shares)
        of_teams = stream.standard_normal((count, len(self.scored)))
        pulls = of_teams @ scores
        pulls += stream.standard_normal(pulls.shape) / self.pooling.prior_sd
        steps = cho_solve((_root_of_information(scores, self.pooling), False), pulls.T).T
        return of_teams, steps.round(_DECIMALS)


def choose_scored(timeline: Timeline, teams: float, stream: Generator) -> tuple[Ints, Floats]:
    """Sample as many teams as cost what `teams` typical ones do; give each one's chance too.

    Small layers get as many as large ones if they have them. The sample is systematic, so it has
    the right mix of sizes, and of members who are new to a layer.
    """
    incumbents, on_layer = timeline.incumbents, timeline.on_layer & (timeline.incumbents > 0)
    priority = np.zeros(len(timeline))
    for own in on_layer:
        priority[own] = np.maximum(priority[own], 1 / max(own.sum(), 1))
    cost, low, high = _costs(timeline), 0.0, float(len(timeline))
    for _ in range(30):
        middle = (low + high) / 2
        too_many = (np.minimum(middle * priority, 1) * cost).sum() > teams
        low, high = (low, middle) if too_many else (middle, high)
    chances = np.minimum(high * priority, 1)
    order = np.lexsort((timeline.layer_bits, incumbents, timeline.debuts))
    passed = np.floor(stream.random() + np.append(0, np.cumsum(chances[order])))
    scored = np.sort(order[np.diff(passed) > 0])
    return scored, chances[scored]


def _costs(timeline: Timeline) -> Floats:
    """Estimate the work of scoring each team, with 1 for a typical one.

    In a large team whose members all have many teams, each of those may be a group of its own.
    """
    memberships, incumbents = timeline.memberships, timeline.incumbents
    log_teams = np.log(column_counts(memberships).clip(1))
    groups = np.exp(memberships @ log_teams / timeline.sizes) * (incumbents > SMALL_TEAM)
    return np.asarray((15 + incumbents**1.5 + incumbents * groups / 20) / 20)


def maximise(
    likelihood: Likelihood, pooling: Pooling, start: Floats, tolerance: float = _CLOSELY
) -> Floats:
    """Maximise the likelihood times the prior, to a `tolerance` in standard errors."""

    def scores_at(parameters: Floats) -> tuple[float, sparse.csr_array]:
        model = pooling.model(parameters)
        evaluation = likelihood.evaluate(model)
        scores = pooling.scores(model, evaluation, likelihood.layer_shares)
        return float(evaluation.log_likelihoods.sum()), scores

    # The search runs in standard errors, where every direction is about as steep.
    at_start = scores_at(start)
    root = _root_of_information(at_start[1], pooling)

    def cost(step: Floats) -> tuple[float, Floats]:
        parameters = start + solve_triangular(root, step)
        value, scores = scores_at(parameters) if step.any() else at_start
        slope = scores.sum(axis=0) - parameters / pooling.prior_sd**2
        penalty = np.sum((parameters / pooling.prior_sd) ** 2) / 2
        return at_start[0] - value + penalty, -solve_triangular(root, slope, trans="T")

    best = minimize(
        cost,
        np.zeros(len(start)),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": 60, "gtol": tolerance},
    )
    return np.asarray(start + solve_triangular(root, best.x)).round(_DECIMALS)


def _root_of_information(scores: sparse.csr_array, pooling: Pooling) -> Floats:
    """Give the upper Cholesky factor of the information, from the scores' outer products."""
    return cholesky((scores.T @ scores).toarray() + np.diag(pooling.prior_sd**-2))
