"""Checks every size and handle before it calls the Go library, which trusts them."""

import ctypes
import json
import math
import threading
import weakref
from collections.abc import Sequence
from typing import Any, get_args

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import ArrayLike, NDArray

from morula import _info, _library
from morula._actions import ActionTable
from morula._library import pointer
from morula._options import Actions, Button, Observation, check_choice, check_count

Array = NDArray[Any]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Step = tuple[Array, Floats, Flags, Flags, _info.Info]

RENDER_MODES = ["rgb_array"]
_MAX_RENDER_SIZE, _MAX_GRID_SIZE, _MAX_TICKS = 4096, 512, 1000
# A result that is kept holds on to the others of its block, so blocks are small.
_BLOCK_BYTES, _MAX_BLOCK_STEPS = 1 << 18, 64
_SOME_ENDED = 2


def _free(handle: int, text: "ctypes.Array[ctypes.c_char]") -> None:
    if not _library.forked and not _library.load().morulaFree(handle):
        raise OSError(text.value.decode(errors="replace"))


class Session:
    """Agents that the library steps: in headless worlds, or one in a live room."""

    def __init__(
        self,
        request: dict[str, Any],
        count: int,
        *,
        observation: Observation = "features",
        grid_size: int | None = None,
        velocities: bool = False,
        merge_timers: bool = False,
        actions: Actions = "continuous",
        buttons: Button | Sequence[Button] = ("split", "feed"),
        directions: int = 8,
        ticks: int = 1,
        render_mode: str | None = None,
        render_size: int = 480,
    ) -> None:
        buttons = [buttons] if isinstance(buttons, str) else list(buttons)
        check_choice("observation", observation, get_args(Observation))
        check_choice("render_mode", render_mode, [None, *RENDER_MODES])
        check_count("render_size", render_size, _MAX_RENDER_SIZE)
        check_count("ticks", ticks, _MAX_TICKS)
        if grid_size is not None:
            check_count("grid_size", grid_size, _MAX_GRID_SIZE)
        self._table = ActionTable(actions, len(buttons), directions)
        self.count, self.render_mode, self._render_size = count, render_mode, int(render_size)
        senses = {"observation": get_args(Observation).index(observation), "gridSize": grid_size, "ticks": ticks}
        senses |= {"velocities": bool(velocities), "mergeTimers": bool(merge_timers)}
        reply = self._open({**request, **senses, "buttons": buttons})

        self._shape, self._steps_a_second = (count, *reply["shape"]), 1000 / reply["tickMs"] / ticks
        self._dtype = np.dtype(np.uint8 if observation == "image" else np.float32)
        self._action_shape = (count, *(self._table.new_space().shape or ()))
        self._actions = np.zeros((count, 2 + len(buttons)), np.float32)
        self._everyone = _info.masks(np.ones(count, np.bool_))
        self._unused: list[Step] = []

    def _open(self, request: dict[str, Any]) -> Any:
        self._library, self._lock = _library.load(), threading.Lock()
        self._text = ctypes.create_string_buffer(_library.TEXT_BYTES)
        text = json.dumps(request, allow_nan=False, default=np.generic.item)
        self._handle: int = self._library.morulaOpen(text.encode(), self._text)
        if not self._handle:
            raise (ConnectionError if "address" in request else ValueError)(self._reply())
        self._free = weakref.finalize(self, _free, self._handle, self._text)
        return json.loads(self._reply())

    def new_observation_space(self) -> Box:
        if self._dtype == np.uint8:
            return Box(0, 255, self._shape[1:], np.uint8)
        return Box(-1, 1, self._shape[1:], np.float32)

    def new_action_space(self) -> Space[Any]:
        return self._table.new_space()

    def new_metadata(self) -> dict[str, Any]:
        return {"render_modes": list(RENDER_MODES), "render_fps": self._steps_a_second}

    def close(self) -> None:
        with self._lock:
            self._handle = 0
            self._free()

    def step(self, actions: ArrayLike) -> Step:
        """Go writes straight into the arrays. No later step uses them again, so a caller may keep them."""
        numbers = np.asarray(actions)
        if numbers.shape != self._action_shape:
            raise ValueError(f"the actions have the shape {numbers.shape}, not {self._action_shape}")
        with self._lock:
            handle = self._checked_handle()
            self._actions[...] = self._table.decode(numbers)
            result = (self._unused or self._allocate_steps()).pop()
            status = self._library.morulaStep(handle, len(self._unused))
            if status == _SOME_ENDED:
                result[4]["cause"] = _info.causes(self._records[len(self._unused)])
            elif not status:
                raise ConnectionError(self._reply())
        return result

    def _allocate_steps(self) -> list[Step]:
        """Makes the results of several steps at once. One by one, they would take as long as a small world's step."""
        steps = min(max(_BLOCK_BYTES // (math.prod(self._shape) * self._dtype.itemsize), 1), _MAX_BLOCK_STEPS)
        arrays = [np.empty((steps, *self._shape), self._dtype)]
        arrays += [np.empty((steps, self.count), dtype) for dtype in (np.float32, np.bool_, np.bool_)]
        self._records = np.zeros((steps, self.count), _info.RECORD)
        self._library.morulaBind(self._handle, *map(pointer, [self._actions, *arrays, self._records.view(np.uint8)]))
        columns = _info.columns(self._records)
        template = self._everyone | columns  # It has every key, so that no copy has to grow.
        infos = [template.copy() for _ in range(steps)]
        for key, column in columns.items():
            for info, values in zip(infos, column, strict=False):
                info[key] = values
        observations, rewards, terminated, truncated = arrays
        self._unused = list(zip(observations, rewards, terminated, truncated, infos, strict=False))
        return self._unused

    def render(self, agent: int) -> NDArray[np.uint8]:
        agent, side = check_index("agent", agent, self.count), self._render_size
        frame = np.empty((side, side, 3), np.uint8)
        with self._lock:
            self._library.morulaRender(self._checked_handle(), agent, side, pointer(frame))
        return frame

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a seat in a live room cannot be copied or pickled")

    def _checked_handle(self) -> int:
        if not self._handle:
            raise RuntimeError("the environment is closed")
        if _library.forked:
            _library.load()  # It says why not.
        return self._handle

    def _reply(self) -> str:
        return self._text.value.decode(errors="replace")


def check_index(name: str, index: int, count: int) -> int:
    if not 0 <= index < count:
        raise IndexError(f"there is no {name} {index}: they count from 0 to {count - 1}")
    return int(index)
