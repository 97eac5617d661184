"""The checked way into the library, which trusts every size and handle that it is given."""

import ctypes
import json
import os
import threading
import weakref
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike, NDArray

from morula import _library

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Result = tuple[Floats, Floats, Flags, Flags]
Observation = Literal["features", "grid"]
Settings = Mapping[str, float | bool | str]

_OBSERVATIONS = ("features", "grid")
_ACTION_SIZE = 4
_GRID_SIDE = 32


def _free(handle: int, process: int) -> None:
    if process == os.getpid():
        _library.load().morulaFree(handle)


class Snapshot:
    """A copy of one world, for the environment that saved it."""

    def __init__(self, session: "Session", handle: int) -> None:
        self._session, self._handle = session, handle
        weakref.finalize(self, _free, handle, os.getpid())

    def __reduce__(self) -> str:
        raise TypeError("a snapshot cannot be copied or pickled")


class Session:
    """Headless worlds, or a seat in a live room."""

    def __init__(self, observation: Observation, worlds: int, agents: int, **request: Any) -> None:
        if observation not in _OBSERVATIONS:
            raise ValueError(f"observation is {observation!r}: it must be one of {_OBSERVATIONS}")
        if min(worlds, agents) < 1:
            raise ValueError(f"there are {worlds} worlds of {agents} agents: each must be 1 or more")
        request.update(observation=_OBSERVATIONS.index(observation), worlds=worlds, agents=agents)
        self._library, self._lock = _library.load(), threading.Lock()
        self._failure = ctypes.create_string_buffer(_library.ERROR_BYTES)
        text = json.dumps(request, allow_nan=False, default=np.generic.item)
        self._handle: int = self._library.morulaOpen(text.encode(), self._failure)
        if not self._handle:
            raise (ConnectionError if "address" in request else ValueError)(self._cause())
        self._free = weakref.finalize(self, _free, self._handle, os.getpid())
        self._worlds, self._count = worlds, worlds * agents
        size = self._library.morulaObservationSize(self._handle)
        self._shape = (size // _GRID_SIDE**2, _GRID_SIDE, _GRID_SIDE) if observation == "grid" else (size,)
        self.observation_space = Box(-1, 1, self._shape, np.float32)
        self.action_space = Box(-1, 1, (_ACTION_SIZE,), np.float32)

    def close(self) -> None:
        with self._lock:
            self._handle = 0
            self._free()

    def reset(self, random: np.random.Generator) -> Floats:
        result, seed = self._new_result(), int(random.integers(2**63))
        with self._lock:
            self._library.morulaReset(self._open(), seed, *(array.ctypes.data for array in result))
        return result[0]

    def step(self, actions: ArrayLike) -> Result:
        numbers, result = np.ascontiguousarray(actions, np.float32), self._new_result()
        if numbers.shape != (self._count, _ACTION_SIZE):
            raise ValueError(f"the actions have the shape {numbers.shape}, not {(self._count, _ACTION_SIZE)}")
        with self._lock:
            places = [array.ctypes.data for array in (numbers, *result)]
            if not self._library.morulaStep(self._open(), *places, self._failure):
                raise ConnectionError(self._cause())
        return result

    def save(self, world: int, into: Snapshot | None) -> Snapshot:
        with self._lock:
            handle = self._library.morulaSave(self._open(), self._world(world), self._own(into) if into else 0)
        return into or Snapshot(self, handle)

    def restore(self, world: int, snapshot: Snapshot) -> None:
        with self._lock:
            self._library.morulaRestore(self._open(), self._world(world), self._own(snapshot))

    def _new_result(self) -> Result:
        """Go writes straight into these. They are new each time, so that a caller may keep them."""
        count = self._count
        observations = np.empty((count, *self._shape), np.float32)
        return observations, np.empty(count, np.float32), np.empty(count, np.bool_), np.empty(count, np.bool_)

    def _open(self) -> int:
        if not self._handle:
            raise RuntimeError("the environment is closed")
        _library.load()  # It refuses a forked process.
        return self._handle

    def _world(self, world: int) -> int:
        if not 0 <= world < self._worlds:
            raise IndexError(f"there is no world {world}: they count from 0 to {self._worlds - 1}")
        return int(world)

    def _own(self, snapshot: Snapshot) -> int:
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"{snapshot!r} is not a snapshot")
        if snapshot._session is not self:
            raise ValueError("the snapshot is of another environment")
        return snapshot._handle

    def _cause(self) -> str:
        return self._failure.value.decode(errors="replace")
