"""Headless worlds: their resets, snapshots and recordings."""

import copy
import functools
import os
import weakref
from collections.abc import Mapping
from typing import Any, get_args

import numpy as np

from morula import _info, _library
from morula._library import pointer
from morula._options import Reward, RewardPart, Settings, check_choice
from morula._session import Array, Flags, Floats, Session, check_index

Path = str | os.PathLike[str]


def _free(handle: int) -> None:
    if not _library.forked:
        _library.load().morulaFree(handle)


class _Copy:
    """A snapshot in the library's memory, which only its owner can use."""

    def __init__(self, owner: "Worlds", handle: int) -> None:
        self.owner, self.handle = owner, handle
        weakref.finalize(self, _free, handle)


class Snapshot:
    """A copy of one world. It pickles, and fits any environment with the same settings and agents to a world."""

    def __init__(self, state: "bytes | _Copy") -> None:
        self._state = state

    def __bytes__(self) -> bytes:
        state = self._state
        return state if isinstance(state, bytes) else state.owner.encode(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return Snapshot, (bytes(self),)


def _weights(reward: Reward) -> dict[str, float]:
    weights = {reward: 1.0} if isinstance(reward, str) else dict(reward)
    for part in weights:
        check_choice("a reward", part, get_args(RewardPart))
    if not any(weights.values()):
        raise ValueError("the reward has no part with a weight")
    return {part: float(weight) for part, weight in weights.items()}


class Worlds(Session):
    """With manual_reset, an agent whose episode has ended sits out until it is reset."""

    def __init__(
        self,
        worlds: int,
        agents: int,
        *,
        threads: int = 1,
        manual_reset: bool = False,
        mode: str = "ffa",
        settings: Settings | None = None,
        reward: Reward = "mass",
        max_steps: int = 2000,
        **senses: Any,
    ) -> None:
        if min(worlds, agents) < 1:
            raise ValueError(f"there are {worlds} worlds of {agents} agents: each must be 1 or more")
        request = {"mode": mode, "settings": dict(settings or {}), "reward": _weights(reward), "threads": threads}
        self.worlds, self.agents = worlds, agents
        self._arguments = copy.deepcopy({**request, **senses, "manual_reset": manual_reset, "max_steps": max_steps})
        request |= {"worlds": worlds, "agents": agents, "manualReset": manual_reset, "maxSteps": max_steps}
        super().__init__(request, worlds * agents, **senses)

    def __reduce__(self) -> tuple[Any, ...]:
        snapshots = [Snapshot(bytes(self.save(world, None))) for world in range(self.worlds)]
        return functools.partial(Worlds, **self._arguments), (self.worlds, self.agents), snapshots

    def __setstate__(self, snapshots: list[Snapshot]) -> None:
        for world, snapshot in enumerate(snapshots):
            self.restore(world, snapshot)

    def reset(self, sources: Mapping[int, np.random.Generator]) -> None:
        """Starts the given worlds afresh, each with a seed from its own source."""
        pairs = [(self._world(world), source.integers(2**63)) for world, source in sources.items()]
        numbers = np.array(pairs, np.uint64)
        with self._lock:
            self._library.morulaResetWorlds(self._checked_handle(), numbers.ctypes.data, len(pairs))

    def respawn(self, chosen: Flags) -> None:
        with self._lock:
            self._library.morulaRespawn(self._checked_handle(), self._flags(chosen))

    def observe(self) -> tuple[Array, _info.Info]:
        observations = np.empty(self._shape, self._dtype)
        self.observe_into(observations, np.ones(self.count, np.bool_))
        return observations, self.info()

    def observe_into(self, observations: Array, chosen: Flags) -> None:
        """Replaces the chosen agents' rows of what step returned."""
        assert observations.shape == self._shape and observations.dtype == self._dtype
        with self._lock:
            self._library.morulaObserve(self._checked_handle(), self._flags(chosen), pointer(observations))

    def info(self) -> _info.Info:
        records = np.empty(self.count, _info.RECORD)
        with self._lock:
            self._library.morulaInfos(self._checked_handle(), records.ctypes.data)
        return self._everyone | _info.columns(records)

    def round_is_over(self, world: int) -> bool:
        with self._lock:
            return bool(self._library.morulaRoundIsOver(self._checked_handle(), self._world(world)))

    def masses(self, world: int) -> Floats:
        with self._lock:
            fill = functools.partial(self._library.morulaMasses, self._checked_handle(), self._world(world))
            return _library.read_list(fill, np.float32, 256)[1:]

    def record(self, world: int, path: Path | None) -> None:
        # The file may be opened again at the next reset, when the process is in another folder.
        name = None if path is None else os.fsencode(os.path.abspath(path))
        with self._lock:
            if not self._library.morulaRecord(self._checked_handle(), self._world(world), name):
                raise OSError(self._reply())

    def save(self, world: int, into: Snapshot | None) -> Snapshot:
        old = None if into is None else self._own_copy(into)
        with self._lock:
            handle = self._library.morulaSave(self._checked_handle(), self._world(world), old.handle if old else 0)
        if into is None:
            return Snapshot(_Copy(self, handle))
        into._state = old or _Copy(self, handle)
        return into

    def restore(self, world: int, snapshot: Snapshot) -> None:
        source = self._own_copy(snapshot) or self._decode(bytes(snapshot))
        snapshot._state = source  # The next restore is then quick.
        with self._lock:
            self._library.morulaRestore(self._checked_handle(), self._world(world), source.handle)

    def encode(self, source: _Copy) -> bytes:
        """It works after close too."""
        with self._lock:
            fill = functools.partial(_library.load().morulaSnapshotBytes, source.handle)
            return _library.read_list(fill, np.uint8, 1 << 20).tobytes()

    def _decode(self, data: bytes) -> _Copy:
        with self._lock:
            handle = self._library.morulaLoad(self._checked_handle(), data, len(data))
            if not handle:
                raise ValueError(self._reply())
        return _Copy(self, handle)

    def _own_copy(self, snapshot: Snapshot) -> _Copy | None:
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"{snapshot!r} is not a snapshot")
        state = snapshot._state
        return state if isinstance(state, _Copy) and state.owner is self else None

    def _world(self, world: int) -> int:
        return check_index("world", world, self.worlds)

    def _flags(self, chosen: Flags) -> Any:
        return pointer(np.array(chosen, np.bool_).reshape(self.count))
