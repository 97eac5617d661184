"""Loads the shared library that is built from Go."""

import ctypes
import functools
import os
from ctypes import c_char_p, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

ERROR_BYTES = 1024

_RESULT: list[Any] = [c_void_p] * 4
_FUNCTIONS: dict[str, tuple[Any, list[Any]]] = {
    "morulaOpen": (c_size_t, [c_char_p, c_char_p]),
    "morulaObservationSize": (c_size_t, [c_size_t]),
    "morulaReset": (None, [c_size_t, c_uint64, *_RESULT]),
    "morulaStep": (c_size_t, [c_size_t, c_void_p, *_RESULT, c_char_p]),
    "morulaSave": (c_size_t, [c_size_t] * 3),
    "morulaRestore": (None, [c_size_t] * 3),
    "morulaFree": (None, [c_size_t]),
}


def load() -> ctypes.CDLL:
    """Loads it on first use. Go's threads do not survive a fork, so a call from a child would hang or crash."""
    library, process = _load_once()
    if process != os.getpid():
        raise RuntimeError(
            "this process was forked from one that had made an environment: "
            'start it with the "spawn" method, or use the threads of CellsVectorEnv'
        )
    return library


@functools.cache
def _load_once() -> tuple[ctypes.CDLL, int]:
    path = Path(__file__).with_name("libmorula.so")
    if not path.exists():
        raise FileNotFoundError(f"{path} is missing: run `make python` in the checkout, and install again")
    library = ctypes.CDLL(str(path))
    for name, (result, arguments) in _FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library, os.getpid()
