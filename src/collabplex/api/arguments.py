"""Checking the arguments of the public functions, so that none is ever accepted and ignored."""

import functools
import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, ParamSpec, TypeVar, get_type_hints

from collabplex._core.costs import workers_for
from collabplex._core.parallel import ParallelMap, cores_to_use, process_pool
from collabplex.errors import CollabplexError, suggestion
from collabplex.settings.fields import Seed
from collabplex.settings.validation import validated

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Keys of a config that a user may expect a function to take, and what to do with each instead.
_TAKEN_ELSEWHERE = {
    "dataset": "The teams that you pass are the data set.",
    "title": "To name a network in a figure, pass {title: result} to a function of `plot`.",
    "published_as": "Pass the network to `score_claims`.",
    "pairs": "Pass it to `compare_correlations`.",
    "periods": "Pass it to `measure_attachment`.",
    "fits": "Pass it to `measure_structure`.",
    "models": "Pass its keys to `rank_models` or `sweep_models`.",
    "map": "Pass its keys to `sweep_p_and_m`.",
    "recovery": "Pass its keys to `recover_parameters`.",
}


def public(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Answer an unknown keyword, a bad seed, or the wrong kind of network with a plain message."""
    signature = inspect.signature(function)
    takes_any_keyword = any(one.kind is one.VAR_KEYWORD for one in signature.parameters.values())

    @functools.wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        for key in keywords.keys() - signature.parameters.keys():
            if key in _TAKEN_ELSEWHERE or not takes_any_keyword:
                hint = _TAKEN_ELSEWHERE.get(key) or suggestion(key, signature.parameters)
                raise CollabplexError(f"`{function.__name__}` takes no `{key}`. {hint}")
        given = signature.bind(*arguments, **keywords).arguments
        validated(Seed, given.get("seed", 1), name="seed")
        first = next(iter(signature.parameters))
        if first in ("teams", "layers", "network"):
            _check_kind(first, given[first], get_type_hints(function)[first])
        return function(*arguments, **keywords)

    return checked


def workers(threads: int | None, seconds: float) -> AbstractContextManager[ParallelMap]:
    """Start as many of the caller's `threads` as pay for work that takes one core this long."""
    return process_pool(min(cores_to_use(threads), workers_for(seconds)))


def _check_kind(name: str, value: Any, kind: Any) -> None:
    if not isinstance(value, kind):
        kinds = " or ".join(one.__name__ for one in getattr(kind, "__args__", [kind]))
        raise CollabplexError(f"`{name}` must be {kinds}, but is {type(value).__name__}.")
