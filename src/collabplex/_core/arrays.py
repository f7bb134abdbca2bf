"""Short type names for numpy arrays of each kind of element."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Unsigned: TypeAlias = NDArray[np.unsignedinteger[Any]]
