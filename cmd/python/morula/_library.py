"""Loads the shared library that is built from Go."""

import ctypes
import functools
import os
from collections.abc import Callable
from ctypes import c_bool, c_char_p, c_size_t, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

TEXT_BYTES = 1024

_FUNCTIONS: dict[str, tuple[Any, list[Any]]] = {
    "morulaOpen": (c_size_t, [c_char_p, c_char_p]),
    "morulaBind": (None, [c_size_t, *[c_void_p] * 6]),
    "morulaStep": (c_size_t, [c_size_t, c_size_t]),
    "morulaResetWorlds": (None, [c_size_t, c_void_p, c_size_t]),
    "morulaRespawn": (None, [c_size_t, c_void_p]),
    "morulaObserve": (None, [c_size_t, c_void_p, c_void_p]),
    "morulaInfos": (None, [c_size_t, c_void_p]),
    "morulaRoundIsOver": (c_bool, [c_size_t, c_size_t]),
    "morulaRender": (None, [c_size_t, c_size_t, c_size_t, c_void_p]),
    "morulaMasses": (c_size_t, [c_size_t, c_size_t, c_void_p, c_size_t]),
    "morulaRecord": (c_size_t, [c_size_t, c_size_t, c_char_p]),
    "morulaSave": (c_size_t, [c_size_t] * 3),
    "morulaRestore": (None, [c_size_t] * 3),
    "morulaSnapshotBytes": (c_size_t, [c_size_t, c_void_p, c_size_t]),
    "morulaLoad": (c_size_t, [c_size_t, c_char_p, c_size_t]),
    "morulaFree": (c_size_t, [c_size_t]),
}

# Go's threads do not survive a fork, so a call from a child would hang or crash.
forked = False


def _note_fork() -> None:
    global forked
    forked = True


def load() -> ctypes.CDLL:
    if forked:
        raise RuntimeError(
            "this process was forked from one that had made an environment: "
            'start it with the "spawn" method, or use the threads of CellsVectorEnv'
        )
    return _load_once()


@functools.cache
def _load_once() -> ctypes.CDLL:
    path = Path(__file__).with_name("libmorula.so")
    if not path.exists():
        raise FileNotFoundError(f"{path} is missing: install the package with pip, or run `make python`")
    library = ctypes.CDLL(str(path))
    for name, (result, arguments) in _FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_note_fork)
    return library


def pointer(array: Any) -> Any:
    """Takes a writable, contiguous array. It is several times quicker than array.ctypes."""
    return ctypes.byref(ctypes.c_char.from_buffer(array))


def read_list(fill: Callable[[Any, int], int], dtype: type[np.generic], guess: int) -> NDArray[Any]:
    """Calls a function that writes as many items as fit, and returns how many there are."""
    items = np.empty(guess, dtype)
    count = fill(pointer(items), guess)
    return items[:count] if count <= guess else read_list(fill, dtype, count)
