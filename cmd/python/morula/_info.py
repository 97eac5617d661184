"""Turns the library's record of each agent into the info dictionaries of the interfaces."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Info = dict[str, Any]
Records = NDArray[np.void]

# Go's train.Info.
RECORD = np.dtype(
    [("mass", "f4"), ("rank", "i4"), ("kills", "i4"), ("team", "i4"), ("killer", "i4"), ("cause", "u1"), ("won", "?")],
    align=True,
)
_KEYS = RECORD.names or ()
_CAUSES = np.array(["", "eaten", "round_over", "restart", "time_limit"], object)


def masks(present: NDArray[np.bool_]) -> Info:
    """Returns Gymnasium's flags of which agents have each key. They share one array, which cannot be changed."""
    present = present.copy()
    present.flags.writeable = False
    return {f"_{key}": present for key in _KEYS}


def causes(records: Records) -> NDArray[np.object_]:
    return _CAUSES.take(records["cause"])


def columns(records: Records) -> Info:
    """Returns an array for each key. All but the causes are views of the records."""
    return {key: records[key] for key in _KEYS} | {"cause": causes(records)}


def row(info: Info, agent: int) -> Info:
    """Returns one agent's part of the columns, as Python's own types."""
    return {key: info[key].item(agent) for key in _KEYS}


def rows(info: Info) -> list[Info]:
    lists = (info[key].tolist() for key in _KEYS)
    return [dict(zip(_KEYS, values, strict=True)) for values in zip(*lists, strict=True)]
