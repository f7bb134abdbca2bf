"""Collaboration networks: from records to measures, calibrated models and figures.

Start with `read_teams`. Then `select_layers` makes a multiplex and `select_ties` a bipartite
network, which the other functions measure and model. `plot` draws their results.
"""

import lazy_loader

__version__ = "0.1.0"

# __init__.pyi lists the interface. Each part loads on first use, so that jobs start quickly.
__getattr__, _, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
